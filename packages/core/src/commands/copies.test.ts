import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { file, projectId, prompt, read, stored, storedPaths, watchedProvider } from '../../test/projects.js';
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

  expect([...(await storedPaths(builder, 'copy')), 'README.md'].sort()).toEqual(Object.keys(zip).sort());
  expect(['service-account.json', '.npmrc', 'src/logs/List.tsx', 'theirs.log'].map((path) => path in zip)).toEqual([
    false,
    false,
    true,
    true,
  ]);
  expect(Buffer.concat(Object.values(zip)).toString() + log).not.toContain('_0123456789');
  expect(log).toContain('Recipe Box, on localhost:5432');
});

describe.each(['the model', 'the user'])('of the ignored files that %s saved', (author) => {
  const keys = {
    'service-account.json': '{}',
    'src/serviceAccountKey.json': '{}',
    '.npmrc': 'registry=https://npm.example.com',
    'public/tls.pem': 'x'.repeat(30_000),
    'secrets/stripe': 'abc',
    'logs/a.txt': '-----BEGIN RSA PRIVATE KEY-----',
    'logs/b.json': '{ "apiKey": "abcdefgh0123456789" }',
    'logs/c.yml': 'url: postgres://app:hunter2@db.example.com/app',
    'src/logs/pay.ts': `new Stripe('${KEY}abcdef')`,
  };
  const others = {
    'content/logs/first.md': 'The first entry',
    'content/logs/secret-garden.md': 'A task-oriented-approach-2024',
    'server/logs/seed.json': '[{ "key": "entry-2024-01-01-first", "password": "demo" }]',
    'server/logs/monkeys.json': '[]',
    'data/cities.csv': 'Oslo',
    'src/logs/password.ts': 'const token = process.env.SERVICE_TOKEN_V2; connect("postgres://app:app@localhost/app")',
  };

  it('a zip and a fork lack those with the name or the content of a key, and have the rest', async () => {
    const files = Object.entries({ '.gitignore': '*', ...keys, ...others });
    const calls = files.map(([path, content]) => write(path, content));
    const { builder } = scriptedBuilder(author === 'the model' ? [{ calls }, DONE] : [DONE], { checks: false });
    await prompt(builder);
    if (author === 'the user') for (const [path, content] of files) await builder.files.write(projectId, path, content);
    await builder.projects.fork(projectId, { projectId: 'copy' });
    const zipped = async (options = {}) => Object.keys(unzipSync(await builder.projects.exportZip(projectId, options)));
    const all = Object.keys({ ...keys, ...others });

    for (const paths of [await zipped(), await storedPaths(builder, 'copy')])
      expect(all.filter((path) => paths.includes(path))).toEqual(Object.keys(others));
    expect(await zipped({ includeEnv: true })).toEqual(expect.arrayContaining(all));
  });
});

it("the app's data stays behind if it is ignored, unless it is asked for", async () => {
  const { sandbox, made } = watchedProvider({}, { files: { '.gitignore': '*.db' } });
  const { builder } = scriptedBuilder([DONE, DONE], { sandbox, checks: false });
  await prompt(builder);
  const data = ['app.db', 'uploads/cat.png'];
  await made[0].writeFiles(data.map((path) => file(path)));
  await prompt(builder);

  for (const includeEnv of [false, true]) {
    await builder.projects.fork(projectId, { projectId: `${includeEnv}`, includeEnv });
    const zip = unzipSync(await builder.projects.exportZip(projectId, { includeEnv }));
    for (const paths of [Object.keys(zip), await storedPaths(builder, `${includeEnv}`)])
      expect(data.filter((path) => paths.includes(path))).toEqual(includeEnv ? data : ['uploads/cat.png']);
  }
});
