import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, truncate, utimes } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { tempFolder } from '../../../../test/support/machine.js';
import { folderOf, gitServer, hostHas, repository } from '../../test/git.js';
import { LIMITS } from '../files/blobs.js';
import { defineProjectType, type LoadTemplateOptions, loadTemplate, type Template } from '../index.js';
import type { GitSource } from './source.js';

const never = () => new Promise(() => {});
const abortAndStall = (controller: AbortController) => () => {
  controller.abort(new Error('Closed'));
  return never();
};
const script = (text: string) => ({ text: `#!/bin/sh\n${text}\n`, mode: 0o755 });
const textsOf = ({ files }: Template) =>
  Object.fromEntries(files.map(({ path, bytes }) => [path, Buffer.from(bytes).toString()]));

async function newCache() {
  const folder = await tempFolder();
  const progress: string[] = [];
  const load = (template: GitSource, options: LoadTemplateOptions = {}) =>
    loadTemplate(defineProjectType({ name: 'shop', template }), {
      templateCache: folder,
      onProgress: (message) => progress.push(message),
      ...options,
    });
  async function age(minutes: number) {
    const then = new Date(Date.now() - minutes * 60_000);
    for (const name of await readdir(folder)) await utimes(join(folder, name), then, then);
  }
  async function expectFailure(template: GitSource, message: RegExp) {
    const error = await load(template).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'template_failed', message: expect.stringMatching(message) });
    expect(await readdir(folder)).toEqual([]);
    return error;
  }
  const version = async (template: GitSource) => textsOf(await load(template)).v;
  return { folder, progress, load, version, age, expectFailure };
}

describe('rule 13: a git template', () => {
  it('takes the default branch, a branch, a tag or a commit', async () => {
    const repo = await repository({ v: 'first' });
    await repo.commit({ v: 'tagged' });
    repo.git('tag', '-am', 'Release', 'v1.0');
    await repo.commit({ v: 'branched' });
    repo.git('branch', 'feature/café;$(id)');
    await repo.commit({ v: 'latest' });
    const { url: git } = await gitServer(repo.path);
    const { version } = await newCache();

    const refs = [undefined, 'feature/café;$(id)', 'v1.0', 'refs/tags/v1.0', repo.first];
    const versions = await Promise.all(refs.map((ref) => version({ git, ref })));
    expect(versions).toEqual(['latest', 'branched', 'tagged', 'tagged', 'first']);
  });

  it('takes a path, a file URL and both forms of ssh, and needs no history', async () => {
    const { path, commit, git, first } = await repository({ v: 'old' });
    await commit({ v: 'new' });
    const oldContent = git('rev-parse', `${first}:v`);
    await rm(join(path, '.git/objects', oldContent.slice(0, 2), oldContent.slice(2)));
    // In place of ssh, this runs the server's side here.
    const bin = await folderOf({ ssh: script('for last; do :; done; exec sh -c "$last"') });
    hostHas({ GIT_SSH: join(bin, 'ssh') });
    const { version } = await newCache();

    const ssh = [`ssh://git@127.0.0.1:2222${path}`, `git@127.0.0.1:${path}`];
    for (const git of [path, relative('.', path), pathToFileURL(path).href, ...ssh])
      expect(await version({ git })).toBe('new');
  });

  it("has the bytes, modes, links and names that were committed, whatever the host's settings", async () => {
    const texts = {
      'unix.txt': 'a\nb $Id$\n',
      'dos.txt': 'a\r\nb\r\n',
      empty: '',
      _gitignore: 'kept',
      '-rf': '1',
      'a "b"\tc\nd \\ *': '2',
      '日本語/cafe\u0301 🌱': '3',
    };
    const binary = Buffer.from(Array.from({ length: 200_000 }, (_, index) => index % 256));
    const repo = await repository({
      ...texts,
      binary,
      run: script('true'),
      out: { link: '../../outside' },
      'node_modules/a/index.js': 'left out',
    });
    await repo.commit({ '.gitattributes': 'unix.txt eol=crlf ident\nbinary export-ignore\n' });
    const home = await folderOf({ config: '[core]\nautocrlf = true\nsymlinks = false\nfileMode = false\n' });
    // As in a git hook.
    const elsewhere = { GIT_DIR: join(home, 'a'), GIT_WORK_TREE: home, GIT_OBJECT_DIRECTORY: join(home, 'b') };
    hostHas({ GIT_CONFIG_GLOBAL: join(home, 'config'), ...elsewhere });
    const { load } = await newCache();

    const template = await load({ git: repo.path });
    const files = new Map(template.files.map((file) => [file.path, file]));
    expect([...files.keys()]).toEqual([...Object.keys(texts), '.gitattributes', 'binary', 'run'].sort());
    expect(textsOf(template)).toMatchObject(texts);
    expect(binary.equals(files.get('binary').bytes)).toBe(true);
    expect([files.get('run').mode, files.get('empty').mode]).toEqual([0o755, 0o644]);
    expect(template.links).toEqual([{ path: 'out', target: '../../outside' }]);
    expect(await readdir(home)).toEqual(['config']);
    expect((await load({ git: repo.path })).id).toBe(template.id);
  });

  it('refuses submodules, LFS pointers and files that are too large', async () => {
    const { expectFailure } = await newCache();
    const parent = await repository({ v: '1' });
    parent.git('update-index', '--add', '--cacheinfo', `160000,${parent.first},vendor/ui`);
    parent.git('commit', '-m', 'Add a submodule');
    await expectFailure({ git: parent.path }, /vendor\/ui is a submodule/);

    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 9\n`;
    await expectFailure({ git: (await repository({ 'logo.png': pointer })).path }, /logo\.png is in Git LFS/);
    const large = await repository({ film: Buffer.alloc(LIMITS.fileBytes + 1) });
    await expectFailure({ git: large.path }, /film does not fit.*limit for a file/);
  });

  it('leaves out a committed .git, and refuses names that no project can have', async () => {
    const { path, git, gitWith } = await repository({ v: '1' });
    const branchWith = (branch: string, name: Buffer) => {
      const file = `100644 blob ${git('rev-parse', 'main:v')}\tv\n`;
      const folder = `040000 tree ${git('rev-parse', 'main^{tree}')}\t`;
      const tree = gitWith(Buffer.concat([Buffer.from(file + folder), name]), 'mktree');
      git('branch', branch, git('commit-tree', '-m', 'Odd', tree));
      return { git: path, ref: branch };
    };
    const { load, expectFailure } = await newCache();

    await expectFailure(branchWith('up', Buffer.from('..')), /\.\.\/v is not a path inside the project/);
    await expectFailure(branchWith('latin', Buffer.from('café', 'latin1')), /not valid UTF-8/);
    expect(textsOf(await load(branchWith('dot', Buffer.from('.GIT'))))).toEqual({ v: '1' });
  });
});

describe('the cache', () => {
  it('keeps a branch for an hour and a commit for good, and reports only real fetches', async () => {
    const repo = await repository({ v: 'old' });
    const server = await gitServer(repo.path);
    const { version, age, progress } = await newCache();
    const both = () => Promise.all(['main', repo.first].map((ref) => version({ git: server.url, ref })));
    await both();
    await repo.commit({ v: 'new' });

    await age(55);
    expect(await both()).toEqual(['old', 'old']);
    expect([server.fetches, progress.length]).toEqual([2, 2]);
    await age(65);
    expect(await both()).toEqual(['new', 'old']);
    expect(await both()).toEqual(['new', 'old']);
    expect(server.fetches).toBe(3);
    expect(progress.slice(2)).toEqual([`Fetching the template ${server.url} at main`]);
  });

  it('stands in when a later fetch fails, but not for an abort', async () => {
    const server = await gitServer((await repository({ v: 'old' })).path);
    const { load, version, age, progress } = await newCache();
    await load({ git: server.url });
    await age(65);

    const controller = new AbortController();
    server.before = abortAndStall(controller);
    await expect(load({ git: server.url }, { signal: controller.signal })).rejects.toThrow('Closed');
    server.stop();
    expect(await version({ git: server.url })).toBe('old');
    expect(progress.at(-1)).toMatch(/^Using the cached copy.*Cannot fetch/);
  });

  it('shares one fetch among loads, which outlives the abort of the one that began it', async () => {
    const server = await gitServer((await repository({ v: '1' })).path);
    const { load, version, progress } = await newCache();
    const controller = new AbortController();
    server.before = async () => {
      while (progress.length < 4) await setTimeout(10);
      controller.abort(new Error('Closed'));
    };
    const first = load({ git: server.url }, { signal: controller.signal }).catch((error) => error.message);
    await expect.poll(() => server.fetches).toBe(1);

    const others = [1, 2, 3].map(() => version({ git: server.url }));
    expect(await Promise.all([first, ...others])).toEqual(['Closed', '1', '1', '1']);
    expect(server.fetches).toBe(1);
  });

  it('replaces a damaged entry, and clears what a killed process left a day ago', async () => {
    const { path: git } = await repository({ v: 'whole' });
    const { folder, version, age } = await newCache();
    await mkdir(join(folder, '.fetching-abandoned'));
    await age(25 * 60);
    await mkdir(join(folder, '.fetching-busy'));
    await version({ git });
    const [busy, entry, ...rest] = await readdir(folder);
    expect([busy, rest]).toEqual(['.fetching-busy', []]);

    await truncate(join(folder, entry), (await readFile(join(folder, entry))).length - 1);
    expect(await version({ git })).toBe('whole');
  });
});

describe('other processes', () => {
  function loadInProcess(git: string, templateCache: string) {
    const program = `
      import { loadTemplate } from '${new URL('../../dist/index.js', import.meta.url)}';
      const [git, templateCache] = process.argv.slice(1);
      console.log((await loadTemplate({ name: 'shop', template: { git } }, { templateCache })).id);`;
    const child = spawn(process.execPath, ['--input-type=module', '--eval', program, git, templateCache]);
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  }

  it('can fill one entry at the same time', async () => {
    const server = await gitServer((await repository({ v: '1' })).path);
    server.before = async () => {
      while (server.fetches < 2) await setTimeout(10);
    };
    const { folder, load } = await newCache();
    const outputs = await Promise.all([1, 2].map(() => loadInProcess(server.url, folder).stdout.toArray()));

    const { id } = await load({ git: server.url });
    expect(outputs.map((chunks) => chunks.join('').trim())).toEqual([id, id]);
    expect([server.fetches, (await readdir(folder)).length]).toEqual([2, 1]);
  });

  it('take git with them when they are killed', async () => {
    const server = Object.assign(await gitServer((await repository({ v: '1' })).path), { before: never });
    const child = loadInProcess(server.url, await tempFolder());
    await expect.poll(() => server.fetches).toBe(1);
    child.kill('SIGKILL');
    await expect.poll(() => server.connections).toBe(0);
  });
});

describe('a failed fetch', () => {
  it('names its cause, and leaves nothing in the cache', async () => {
    const { path } = await repository({ v: '1' });
    const server = await gitServer(path);
    const { expectFailure } = await newCache();

    await expectFailure({ git: join(path, 'missing') }, /no such repository/);
    await expectFailure({ git: `${server.url}/missing` }, /no such repository/);
    await expectFailure({ git: server.url, ref: 'v9' }, /at v9\. The repository has no such ref/);
    await expectFailure({ git: server.url, ref: 'a'.repeat(40) }, /no such ref/);
    await expectFailure({ git: (await repository()).path }, /repository is empty/);
    await expectFailure({ git: (await repository({})).path }, /commit is empty/);
    server.stop();
    expect((await expectFailure({ git: server.url }, /can reach it\.\n.*connect/s)).retryable).toBe(true);
    hostHas({ PATH: await tempFolder() });
    await expectFailure({ git: path }, /git is not installed/);
  });

  it('says when the cache cannot be written', async () => {
    const { path } = await repository({ v: '1' });
    const { load } = await newCache();
    await expect(load({ git: path }, { templateCache: join(path, 'v/cache') })).rejects.toThrow('Set templateCache');
  });

  it('ends at its deadline', async () => {
    const server = Object.assign(await gitServer((await repository({ v: '1' })).path), { before: never });
    const { expectFailure } = await newCache();
    await expectFailure({ git: server.url, timeoutMs: 500 }, /more than 0\.5 s.*timeoutMs/);
    await expect.poll(() => server.connections).toBe(0);
  });

  it("ends at an abort, with git's helper that holds the connection", async () => {
    const server = await gitServer((await repository({ v: '1' })).path);
    const { load, folder } = await newCache();
    const controller = new AbortController();
    server.before = abortAndStall(controller);

    await expect(load({ git: server.url }, { signal: controller.signal })).rejects.toThrow('Closed');
    expect(await readdir(folder)).toEqual([]);
    await expect.poll(() => server.connections).toBe(0);
  });

  it("runs no command that the host's settings turn a URL into", async () => {
    const home = await folderOf({
      config: '[protocol "ext"]\nallow = always\n[url "ext::true "]\ninsteadOf = http://127.0.0.1:1/\n',
    });
    hostHas({ GIT_CONFIG_GLOBAL: join(home, 'config') });
    await (await newCache()).expectFailure({ git: 'http://127.0.0.1:1/shop' }, /transport 'ext' not allowed/);
  });
});

describe('credentials', () => {
  const password = `hunter2 /@:'"$(id)%é`;
  const login = `deploy-bot:${password}`;
  const userInfo = `deploy-bot:${encodeURIComponent(password)}`;
  const SECRET = new RegExp(`hunter2|deploy-bot|${Buffer.from(login).toString('base64').slice(0, 20)}`);

  it("reach the server, and not the template, the disk, the progress, any argument or the host's helper", async () => {
    const server = await gitServer((await repository({ v: '1' })).path, { login });
    const home = await folderOf({ config: '[credential]\nhelper = store\n' });
    hostHas({ HOME: home, GIT_CONFIG_GLOBAL: join(home, 'config'), GIT_TRACE: join(home, 'trace') });
    const { load, folder, progress } = await newCache();
    const seen: string[] = [];
    async function lookAround() {
      for (const root of [folder, home])
        for (const name of await readdir(root, { recursive: true }))
          seen.push(name, await readFile(join(root, name), 'latin1').catch(() => ''));
    }
    server.before = lookAround;

    const template = await load({ git: server.urlWith(userInfo) });
    await lookAround();
    expect(textsOf(template)).toEqual({ v: '1' });
    // The trace has the arguments of git and of all that it starts.
    expect(seen.join()).toMatch(/git fetch.*remote-http/s);
    expect(inspect([template, progress]) + seen.join()).not.toMatch(SECRET);
  });

  it('can be a token alone, and a copy outlives it', async () => {
    const server = await gitServer((await repository({ v: '1' })).path, { login: 'token-1:' });
    const { version } = await newCache();
    expect(await version({ git: server.urlWith('token-1') })).toBe('1');
    expect(await version({ git: server.urlWith('token-2') })).toBe('1');
  });

  it('stay out of the error when they are refused, though the server repeats them', async () => {
    const server = await gitServer((await repository({ v: '1' })).path, { login: 'someone:else' });
    const { expectFailure, progress } = await newCache();
    const error = await expectFailure({ git: server.urlWith(userInfo) }, /refused the credentials.*403/s);
    expect(inspect([error, progress], { showHidden: true, depth: null })).not.toMatch(SECRET);
  });

  it("do not garble git's words when the user's name is one letter", async () => {
    const server = await gitServer((await repository({ v: '1' })).path, { login: 'someone:else' });
    await (await newCache()).expectFailure({ git: server.urlWith('u:hush-hush') }, /returned error: 403/);
  });

  it('do not follow a redirect to another server', async () => {
    const { path } = await repository({ v: '1' });
    const other = await gitServer(path, { login });
    const server = Object.assign(await gitServer(path), { redirectTo: other.url });
    await (await newCache()).expectFailure({ git: server.urlWith(userInfo) }, /asks for credentials/);
    expect(other.logins).toEqual([]);
  });

  it('are never asked for', async () => {
    const server = await gitServer((await repository({ v: '1' })).path, { login });
    const bin = await folderOf({ ask: script('touch "$0.ran"') });
    hostHas({ GIT_ASKPASS: join(bin, 'ask'), SSH_ASKPASS: join(bin, 'ask'), GIT_TERMINAL_PROMPT: '1' });
    await (await newCache()).expectFailure({ git: server.url }, /asks for credentials.*prompts disabled/s);
    expect(existsSync(join(bin, 'ask.ran'))).toBe(false);
  });
});
