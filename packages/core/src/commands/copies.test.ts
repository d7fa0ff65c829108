import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { projectId, prompt, read, stored, storedPaths } from '../../test/projects.js';
import { scriptedBuilder, write } from '../../test/runs.js';

const KEY = 'sk_live_0123456789';
const ENV = `# was ${KEY}\nSTRIPE_KEY=${KEY}\nexport DB_URL="postgres://app:${KEY}@db"\nVITE_TITLE="Tea # cake"\nEMPTY=\n`;
const CLEAN = ['', 'DB_URL=', 'EMPTY=', 'STRIPE_KEY=', "VITE_TITLE='Tea # cake'"];
const linesOf = (bytes) => Buffer.from(bytes).toString().split('\n').sort();

it.each([
  ['as it is', ENV, CLEAN],
  ['with CRLF and a BOM', `\uFEFF${ENV.replaceAll('\n', '\r\n')}`, CLEAN],
  ['with a stray line', `${KEY}\n${ENV}`, CLEAN],
  [
    'with a key of many lines',
    `PEM="-----BEGIN KEY-----\n${KEY}\nQUJD=\n-----END KEY-----"\nRAW=-----BEGIN\nMIIEvQIBAd==\n`,
    ['', 'PEM=', 'RAW='],
  ],
  ['in UTF-16', Buffer.from(`\uFEFF${ENV}`, 'utf16le'), ['']],
])('a zip and a fork get only the names and public values of an env file %s', async (_, content, lines) => {
  const { builder } = scriptedBuilder([]);
  await builder.projects.create({
    projectId,
    files: { '.env': content, 'api/.env.local': content, '.env.example': 'KEY=yours' },
  });
  const zip = unzipSync(await builder.projects.exportZip(projectId));
  await builder.projects.fork(projectId, { projectId: 'copy' });

  for (const path of ['.env', 'api/.env.local'])
    expect([linesOf(zip[path]), linesOf(await builder.readFile('copy', path))]).toEqual([lines, lines]);
  expect([linesOf(zip['.env.example']), await stored(builder, '.env.example', 'copy')]).toEqual([
    ['KEY=yours'],
    'KEY=yours',
  ]);
});

it("a fork's history has no key that an env file holds or has held, unless it is asked for", async () => {
  const steps = [
    { calls: [write('.env', `OLD=old_${'k'.repeat(9)}`), write('a.ts')] },
    { calls: [write('.env', ENV), read('.env')] },
    DONE,
  ];
  const { builder } = scriptedBuilder(steps);
  await prompt(builder, { prompt: `Use ${KEY}` });
  await builder.projects.fork(projectId, { projectId: 'clean' });
  await builder.projects.fork(projectId, { projectId: 'whole', includeEnv: true });
  const logOf = async (id) => JSON.stringify(await builder.projects.history(id));

  expect(await logOf('clean')).not.toMatch(/sk_live|old_k/);
  expect(await logOf('clean')).toContain('Use [secret:STRIPE_KEY]');
  expect([(await logOf('whole')).includes(KEY), await stored(builder, '.env', 'whole')]).toEqual([true, ENV]);
  expect(linesOf(unzipSync(await builder.projects.exportZip(projectId, { includeEnv: true }))['.env'])).toEqual(
    linesOf(ENV),
  );
});

it.each(['web', 'mobile'])('the %s template ignores env files', async (type) => {
  const { builder } = scriptedBuilder([]);
  await builder.projects.create({ projectId, type });
  expect((await stored(builder, '.gitignore')).split('\n')).toEqual(expect.arrayContaining(['.env', '.env.*']));
});

it('ignored key files that the model wrote stay behind, and ignored source and plain settings do not', async () => {
  const [account, comment] = ['{ "private_key": "account_0123456789" }', 'comment_0123456789'];
  const calls = [
    write('.gitignore', 'logs\nservice-account.json\n.npmrc\n.dev.vars\n*.env\n*.log\n'),
    ...[write('service-account.json', account), write('.npmrc', `_authToken=${KEY}`), write('src/logs/List.tsx')],
    ...[write('.dev.vars', `A=${KEY}`), write('prod.env', `# B=${comment}\nAPP_NAME=Recipe Box\nHOST=localhost:5432`)],
  ];
  const { builder } = scriptedBuilder([{ calls }, DONE], { checks: false });
  await prompt(builder, { prompt: 'Recipe Box, on localhost:5432' });
  await builder.files.write(projectId, 'theirs.log', 'An upload');
  const zip = unzipSync(await builder.projects.exportZip(projectId));
  await builder.projects.fork(projectId, { projectId: 'copy' });
  const log = JSON.stringify(await builder.projects.history('copy'));

  expect(await storedPaths(builder, 'copy')).toEqual(Object.keys(zip).sort());
  expect(['service-account.json', '.npmrc', 'src/logs/List.tsx', 'theirs.log'].map((path) => path in zip)).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect(Buffer.concat(Object.values(zip)).toString() + log).not.toContain('_0123456789');
  expect(log).toContain('Recipe Box, on localhost:5432');
});
