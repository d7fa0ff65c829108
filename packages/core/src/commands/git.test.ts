import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { has } from '../../../../test/support/needs.js';
import { type Entries, gitServer, httpsServer, repository, SSHD, sharedRepository, sshServer } from '../../test/git.js';
import { DONE } from '../../test/loops.js';
import { projectId, prompt, read, stored, storedPaths } from '../../test/projects.js';
import { lastWords, scriptedBuilder } from '../../test/runs.js';

const TOKEN = 'token-0123456789';
const IMAGE = Buffer.from([0x89, 0, 13, 10, 0xff, 0xfe]);
const lines = (...all: string[]) => `${all.join('\r\n')}\r\n`;
const FILES: Entries = {
  'package.json': '{ "scripts": { "dev": "vite" } }',
  '.gitattributes': '*.bin binary\n',
  '.gitignore': '*.log\n',
  'notes/thé "vert".txt': lines('1', '2', '3', '4', '5'),
  'run.sh': { text: '#!/bin/sh\n', mode: 0o755 },
  latest: { link: 'run.sh' },
};
const NOTES = 'notes/thé "vert".txt';
const write = (path: string, content: string) => ({ name: 'write_file', input: { path, content } });

async function imported(steps = [], addressOf = async ({ bare }) => bare, options = {}) {
  const remote = await sharedRepository(FILES);
  const url = await addressOf(remote);
  const { builder, model } = scriptedBuilder(steps, options);
  await builder.projects.create({ projectId, git: { url } });
  return {
    ...{ builder, model, remote, url },
    push: (more = {}) => builder.git.push(projectId, { url, ...more }),
    pull: (more = {}) => builder.git.pull(projectId, { url, ...more }),
    save: (path: string, content: string | Uint8Array) => builder.files.write(projectId, path, content),
  };
}

it.runIf(has('OpenSSH', existsSync(SSHD))).each([
  ['HTTPS', async ({ root }) => (await httpsServer(root, `x:${TOKEN}`)).urlWith(`x:${TOKEN}`)],
  ['SSH', async ({ bare }) => (await sshServer()) + encodeURI(bare)],
])('over %s, edits in a clone and in the project both survive a pull and a push', async (_name, addressOf) => {
  const steps = [{ calls: [write('a.txt', 'a')] }, { calls: [write('b.txt', 'b')] }, DONE, DONE];
  const { builder, model, remote, push, pull, save } = await imported(steps, addressOf);
  expect(await push()).toMatchObject({ commits: 0, branch: 'main', commit: remote.clone.first });

  await prompt(builder, { prompt: 'Add two files' });
  await save(NOTES, lines('mine', '2', '3', '4', '5'));
  await save('é.bin', IMAGE);
  await remote.share({ [NOTES]: lines('1', '2', '3', '4', 'theirs'), 'ü.bin': IMAGE });
  await expect(push()).rejects.toMatchObject({ code: 'conflict' });

  expect(await pull()).toMatchObject({ changedFiles: [NOTES, 'ü.bin'], conflicts: [] });
  expect(await push()).toMatchObject({ commits: 3 });
  expect(remote.pull()).toEqual(['Edit é.bin', `Edit ${NOTES}`, 'Add two files', 'Change', 'Change']);
  const merged = Buffer.from(lines('mine', '2', '3', '4', 'theirs'));
  for (const [path, bytes] of Object.entries({ [NOTES]: merged, 'é.bin': IMAGE, 'ü.bin': IMAGE }))
    expect([await remote.read(path), Buffer.from(await builder.readFile(projectId, path))]).toEqual([bytes, bytes]);
  expect(remote.clone.git('ls-files', '-s', 'run.sh', 'latest')).toMatch(/^120000 .*\n100755 /);
  expect([(await pull()).changedFiles, (await push()).commits]).toEqual([[], 0]);

  await prompt(builder);
  expect(lastWords(model.requests.at(-1))).toMatch(/pulled changes.*ü\.bin/s);
  expect(JSON.stringify(await builder.projects.history(projectId))).not.toContain(TOKEN);
});

describe('a conflict', () => {
  async function conflicted(steps = []) {
    const project = await imported(steps);
    await project.save(NOTES, lines('mine', '2', '3', '4', '5'));
    await project.remote.share({ [NOTES]: lines('theirs', '2', '3', '4', '5'), other: 'x' });
    return project;
  }

  it('changes nothing, and names its paths', async () => {
    const { builder, pull } = await conflicted();
    const before = await builder.projects.history(projectId);
    await expect(pull()).rejects.toMatchObject({ code: 'conflict', paths: [NOTES] });
    expect(await builder.projects.history(projectId)).toEqual(before);
  });

  it('is resolved by a run, and no commit has its markers', async () => {
    const both = lines('mine and theirs', '2', '3', '4', '5');
    const { builder, model, remote, pull, push } = await conflicted([
      { calls: [read(NOTES)] },
      { calls: [write(NOTES, both)] },
      DONE,
    ]);
    expect(await pull({ resolve: true })).toMatchObject({ conflicts: [NOTES], runId: expect.any(String) });
    await expect.poll(() => builder.projects.history(projectId, { types: ['run_finished'] })).toHaveLength(1);
    expect(JSON.stringify(model.requests[1].messages)).toMatch(/<<<<<<< project.*mine.*theirs.*>>>>>>> repository/);
    await push();
    remote.pull();
    expect([String(await remote.read(NOTES)), String(await remote.read('other'))]).toEqual([both, 'x']);
    expect(remote.clone.git('log', '-p')).not.toContain('<<<<<<<');
  });

  it('that the model leaves is sent back to it, until the run fails, and stops a push', async () => {
    const { builder, model, pull, push } = await conflicted([DONE, DONE, DONE, DONE]);
    await pull({ resolve: true });
    await expect
      .poll(() => builder.projects.history(projectId, { types: ['run_finished'] }))
      .toMatchObject([{ status: 'failed', error: { code: 'retry_limit' }, verdict: { status: 'broken' } }]);
    expect(lastWords(model.requests[1])).toMatch(/vert.*conflict markers/);
    await expect(push()).rejects.toMatchObject({ code: 'conflict', paths: [NOTES] });
  });

  it('is checked until it is resolved, and no longer', async () => {
    const fix = [{ calls: [read(NOTES)] }, { calls: [write(NOTES, 'Both')] }];
    const { builder, model, pull } = await conflicted([{ calls: [write('a.txt', 'a')] }, DONE, ...fix, DONE, DONE]);
    await pull({ resolve: true });
    await expect
      .poll(() => builder.projects.history(projectId, { types: ['check_failed', 'run_finished'] }))
      .toMatchObject([{ name: 'conflicts' }, { status: 'completed', verdict: { status: 'unverified' } }]);
    await prompt(builder);
    expect(await builder.projects.history(projectId, { types: ['verdict'] })).toHaveLength(1);
    model.assertDone();
  });

  it.each([
    ['two images', { 'a.bin': IMAGE }, { 'a.bin': IMAGE.subarray(1) }, 'a.bin'],
    ['a deletion and an edit', { 'run.sh': null }, { 'run.sh': 'changed' }, 'run.sh'],
    ['a file and a folder', { a: 'x' }, { 'a/b': 'y' }, 'a'],
  ])('is found between %s', async (_name, mine, theirs, path) => {
    const { builder, remote, pull } = await imported();
    await builder.files.apply(projectId, mine);
    await remote.share(theirs);
    await expect(pull()).rejects.toMatchObject({ code: 'conflict', paths: expect.arrayContaining([path]) });
  });
});

describe('a pull', () => {
  it('from a repository that was made anew deletes nothing', async () => {
    const { builder, remote, pull } = await imported();
    const before = await storedPaths(builder);
    const anew = await repository({ 'README.md': 'New' });
    anew.git('push', '--force', remote.bare, 'main');
    await pull();
    expect(await storedPaths(builder)).toEqual([...before, 'README.md'].sort());
  });

  it('merges from the nearest commit that it knows, however far back, and not from the last that it met', async () => {
    const { builder, remote, push, pull, save } = await imported();
    await save('bad', 'x');
    const { commit } = await push({ branch: 'idea' });
    await pull({ branch: 'main' });
    const next = 'commit refs/heads/idea\ncommitter Test <test@example.com> 1 +0000\ndata 0\n';
    remote.clone.gitWith(`${next}from ${commit}\nD bad\n${next.repeat(250)}`, '-C', remote.bare, 'fast-import');
    expect((await pull({ branch: 'idea' })).changedFiles).toEqual(['bad']);
    expect(await storedPaths(builder)).not.toContain('bad');
  });

  it('keeps an env file that the repository stops tracking', async () => {
    const { builder, remote, pull } = await imported();
    await remote.share({ '.env': 'VITE_A=1' });
    await pull();
    remote.clone.git('rm', '.env');
    await remote.share({});
    await pull();
    expect(await stored(builder, '.env')).toBe('VITE_A=1');
  });
});

describe('a push', () => {
  it.each(['.env-production', '.env_local', '.env~', '.env copy', '.ENV', '.dev.vars.production'])(
    'leaves out %s',
    async (name) => {
      const { push, save } = await imported();
      await save(name, 'A=1');
      expect(await push()).toMatchObject({ commits: 0, leftOut: [name] });
    },
  );

  it('refuses a second key beside one that the branch has, and holds back one that has been replaced', async () => {
    const { builder, remote, push, pull, save } = await imported();
    await remote.share({ 'a.js': `first-${TOKEN}` });
    await pull();
    await save('.env', `A_KEY=first-${TOKEN}\nB_KEY=other-${TOKEN}`);
    await save('a.js', `first-${TOKEN} other-${TOKEN}`);
    await expect(push()).rejects.toThrow('B_KEY');
    await builder.files.apply(projectId, { 'a.js': 'clean', '.env': 'B_KEY=new' });
    await push();
    remote.pull();
    expect([String(await remote.read('a.js')), remote.clone.git('log', '-p')]).toEqual([
      'clean',
      expect.not.stringContaining('other-'),
    ]);
  });

  it("begins a new branch in its own repository's history, after a push to another", async () => {
    const { remote, push, save } = await imported();
    await save('a', 'x');
    await push({ url: (await sharedRepository()).bare });
    await push({ branch: 'idea' });
    expect(remote.clone.git('-C', remote.bare, 'merge-base', 'main', 'idea')).toBe(remote.clone.first);
  });

  it('leaves out env files and ignored ones, and a pull keeps them', async () => {
    const { builder, remote, push, pull } = await imported();
    await builder.files.apply(projectId, { '.env': 'A=1', 'api/.env.local': 'B=2', 'a.log': 'x', kept: 'x' });
    expect(await push()).toMatchObject({ commits: 1, leftOut: ['.env', 'a.log', 'api/.env.local'] });
    remote.pull();
    expect(remote.clone.git('log', '--name-only')).not.toMatch(/\.env|a\.log/);
    await remote.share({ other: 'x' });
    await pull();
    expect(await stored(builder, '.env')).toBe('A=1');
  });

  it("refuses a secret's value, and once that is gone no commit has it", async () => {
    const { remote, push, save } = await imported([], undefined, { secrets: () => ({ STRIPE_KEY: TOKEN }) });
    await save('pay.js', `key = '${TOKEN}'`);
    await expect(push()).rejects.toThrow('pay.js holds the value of the secret STRIPE_KEY');
    await save('pay.js', 'key = process.env.STRIPE_KEY');
    await push();
    remote.pull();
    expect(remote.clone.git('log', '-p')).toContain('process.env');
    expect(remote.clone.git('log', '-p')).not.toContain(TOKEN);
  });

  it('fills an empty repository from a template, and begins a new branch at the last commit', async () => {
    const remote = await sharedRepository();
    const { builder } = scriptedBuilder([]);
    await builder.projects.create({ projectId });
    const { commit } = await builder.git.push(projectId, { url: remote.bare });
    expect(remote.pull()).toEqual(['Start the project']);
    expect(remote.clone.git('ls-files').split('\n')).toEqual(await storedPaths(builder));

    await builder.files.write(projectId, 'a', 'x');
    await builder.git.push(projectId, { url: remote.bare, branch: 'idea' });
    expect(remote.clone.git('-C', remote.bare, 'rev-parse', 'idea~', 'main')).toBe(`${commit}\n${commit}`);
  });

  it("does not undo others' work after a pull has been reverted", async () => {
    const { builder, remote, push, pull, save } = await imported();
    const { checkpointId } = await save('mine', 'x');
    await remote.share({ theirs: 'x' });
    await pull();
    await push({ branch: 'backup' });
    await builder.checkpoints.revert(projectId, checkpointId);
    await expect(push({ branch: 'main' })).rejects.toMatchObject({ code: 'conflict' });
    expect((await pull({ branch: 'main' })).changedFiles).toEqual(['theirs']);
  });

  it('with a wrong token says so without quoting it, and follows no redirect', async () => {
    const { remote, push } = await imported();
    const server = await gitServer(remote.root, { login: 'x:right' });
    const error = await push({ url: server.urlWith(`x:${TOKEN}`) }).catch((thrown) => thrown);
    expect(error.code).toBe('git_failed');
    expect(JSON.stringify(error, Object.getOwnPropertyNames(error))).not.toContain(TOKEN);

    const elsewhere = await gitServer(remote.root);
    server.redirectTo = elsewhere.url;
    await expect(push({ url: server.url })).rejects.toMatchObject({ code: 'git_failed' });
    expect(elsewhere.fetches).toBe(0);
  });
});
