import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect, promisify } from 'node:util';
import { afterAll, describe, expect, it } from 'vitest';
import { has } from '../../../test/support/needs.js';
import { psql, usePostgres, withPostgres } from '../../../test/support/postgres.js';
import { opener, PROJECT } from '../test/shared-tests.js';
import { adviceFor } from './postgres-advice.js';

const open = opener('postgresStore');
const withOpenssl = has('OpenSSL', spawnSync('openssl', ['version']).status === 0);
const NEW_KEY = '-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes';
const ONLY_TLS = `hostssl all certified all scram-sha-256 clientcert=verify-ca
hostssl all buildloop all scram-sha-256
`;

/** A server that takes only TLS. `authority` is the file that has signed its certificate. */
function useTlsServer({ isSelfSigned = false, sendsChain = false, name = 'IP:127.0.0.1', days = 1 }) {
  const folder = mkdtempSync(join(tmpdir(), 'buildloop-certificates-'));
  afterAll(() => rm(folder, { recursive: true, force: true }));
  const openssl = (words: string) => promisify(execFile)('openssl', words.split(' '), { cwd: folder });
  const read = (file: string) => readFile(join(folder, file), 'utf8');
  const authority = isSelfSigned ? 'server.crt' : 'ca.crt';

  const { newDatabase } = usePostgres(async () => {
    await openssl(`req -x509 ${NEW_KEY} -subj /CN=authority -keyout ca.key -out ca.crt`);
    await openssl(`req ${NEW_KEY} -subj /CN=server -addext subjectAltName=${name} -keyout server.key -out request`);
    const signer = isSelfSigned ? '-key server.key' : '-CA ca.crt -CAkey ca.key';
    await openssl(`x509 -req -in request -copy_extensions copy -days ${days} ${signer} -out server.crt`);
    return {
      'server.crt': await read('server.crt'),
      'server.key': await read('server.key'),
      'ca.crt': await read(authority),
      // PostgreSQL sends the authority that it has for clients along with its own certificate.
      'postgresql.auto.conf': `ssl = on\n${sendsChain ? "ssl_ca_file = 'ca.crt'" : ''}\n`,
      'pg_hba.conf': sendsChain ? ONLY_TLS : ONLY_TLS.replace(/.*\n/, ''),
    };
  });
  return { newDatabase, folder, authority: join(folder, authority) };
}

async function messageFor(url: string): Promise<string> {
  const error = await open(url)
    .getProject('a')
    .catch((error) => error);
  expect(error).toMatchObject({ code: 'store_unavailable', retryable: false });
  expect(inspect(error)).not.toContain(new URL(url).password);
  return error.message;
}

/** The TLS settings that a message offers. */
const fixesIn = (message: string) => [...message.matchAll(/`(.+?)`/g)].map(([, settings]) => settings);

describe.runIf(withPostgres && withOpenssl)('TLS', () => {
  const servers = {
    plain: { ...usePostgres(), authority: '' },
    selfSigned: useTlsServer({ isSelfSigned: true }),
    privatelySigned: useTlsServer({}),
    chained: useTlsServer({ sendsChain: true }),
    misnamed: useTlsServer({ name: 'DNS:db.invalid' }),
    expired: useTlsServer({ days: 0 }),
  };
  const TRUSTING = 'sslmode=require&sslrootcert=CA_FILE';

  it.each([
    ['selfSigned', 'sslmode=require', /self.signed certificate\. .*not from an authority.*sslmode=require too/, 2],
    ['selfSigned', 'uselibpqcompat=true&sslmode=verify-full', /not from an authority/, 2],
    ['privatelySigned', 'sslmode=require', /unable to verify.*not from an authority/, 2],
    ['chained', 'sslmode=require', /in certificate chain.*not from an authority/, 2],
    ['misnamed', TRUSTING, /is for another host/, 1],
    ['expired', TRUSTING, /has expired.*Have it renewed/, 1],
    ['plain', 'sslmode=require', /has no TLS/, 1],
    ['plain', 'sslmode=prefer', /has no TLS/, 1],
  ])(
    'names the cause when the server is %s and the URL has %s, and each fix that it offers works',
    async (kind, query, cause, count) => {
      const { newDatabase, authority } = servers[kind];
      const database = await newDatabase();
      const urlWith = (settings: string) => `${database}?${settings.replace('CA_FILE', authority)}`;
      const message = await messageFor(urlWith(query));

      expect([message, fixesIn(message).length]).toEqual([expect.stringMatching(cause), count]);
      for (const fix of fixesIn(message))
        expect(await open(urlWith(fix)).createProject(PROJECT)).toMatchObject(PROJECT);
    },
  );

  it.each([
    ['', /refuses this connection without TLS/],
    ['sslmode=verify-full&sslrootcert=system', /treats sslrootcert=system as a file name/],
  ])('leads from %j to a checked connection', async (query, cause) => {
    const { newDatabase, authority } = servers.privatelySigned;
    const database = await newDatabase();
    const message = await messageFor(`${database}?${query}`);
    expect(message).toMatch(cause);

    // With a public authority this fix would be the last.
    const [fix] = fixesIn(await messageFor(`${database}?${fixesIn(message)[0]}`));
    expect(await open(`${database}?${fix.replace('CA_FILE', authority)}`).getProject('a')).toBeUndefined();
  });

  it('names a certificate file that is missing', async () => {
    const { newDatabase, folder } = servers.selfSigned;
    const message = await messageFor(`${await newDatabase()}?sslrootcert=${folder}/missing.crt`);
    expect(message).toMatch(/missing\.crt.*files that this process can read/);
  });

  it('tells a missing client certificate from a user whom the server does not allow', async () => {
    const { newDatabase, folder, authority } = servers.chained;
    const database = await newDatabase();
    await psql(database, `create user certified superuser password '${new URL(database).password}'`);
    const urlFor = (user: string) => `${database.replace('buildloop', user)}?sslrootcert=${authority}`;

    expect(await messageFor(urlFor('stranger'))).toMatch(/\. Have the server allow this machine/);
    expect(await messageFor(urlFor('certified'))).toMatch(/wants a client certificate.*sslcert and sslkey/);
    const certified = `${urlFor('certified')}&sslcert=${folder}/server.crt&sslkey=${folder}/server.key`;
    expect(await open(certified).getProject('a')).toBeUndefined();
  });
});

it.each([
  'connection is insecure (try using `sslmode=require`)',
  'SSL connection is required. Please specify SSL options and retry.',
])("knows a hosted service's %j for a demand of TLS", (reason) => {
  expect(adviceFor(reason, '28000').message).toContain('without TLS');
});

it("does not take a server's missing socket for a missing certificate", () => {
  expect(adviceFor('connect ENOENT /run/postgresql/.s.PGSQL.5432', 'ENOENT').retryable).toBe(true);
});
