import { zipSync } from 'fflate';
import { expect, it, vi } from 'vitest';
import { gitServer, sharedRepository } from '../../core/test/git.js';
import { served } from '../test/served.js';

const projectId = 'a:trays';
const MANIFEST = '{ "scripts": { "dev": "vite" } }';

async function remoteWith(login?: string) {
  const remote = await sharedRepository({ 'package.json': MANIFEST, 'a.txt': 'a' });
  return { ...remote, server: await gitServer(remote.root, { login }) };
}

it("uses no client's address by default", async () => {
  const { server } = await remoteWith();
  const { git, projects } = (await served()).client();
  await expect(projects.create({ projectId, git: { url: server.url } })).rejects.toMatchObject({ code: 'forbidden' });
  await projects.create({ projectId });
  for (const command of [git.push, git.pull])
    await expect(command(projectId, { url: server.url })).rejects.toMatchObject({ code: 'forbidden' });
  expect(server.fetches).toBe(0);
});

it('never asks the host about a local path, or an address that could be read in two ways', async () => {
  const { bare } = await remoteWith();
  const allowGit = vi.fn(() => true);
  const { projects } = (await served([], { allowGit })).client();
  const odd = ['https://a.invalid\\@b.invalid/c', 'https://a.invalid/acme/../b', 'https://a.invalid/acme/%2e%2e/b'];
  for (const url of [bare, `file://${bare}`, '../a', 'ext::true', '-oProxyCommand=true:a', ...odd])
    await expect(projects.create({ projectId, git: { url } }), url).rejects.toMatchObject({ code: 'invalid_input' });
  expect(allowGit).not.toHaveBeenCalled();
});

it.each(['sse', 'websocket'])("imports, pushes and pulls over %s, at the host's own address", async (transport) => {
  const { server, share, pull } = await remoteWith('x:token-0123456789');
  const allowGit = vi.fn(() => server.urlWith('x:token-0123456789'));
  const { git, files, projects } = (await served([], { allowGit })).client({ transport });
  const url = 'https://me:mine@Git.invalid/acme/trays.git';
  await projects.create({ projectId, git: { url } });
  expect(allowGit.mock.calls[0]).toEqual([
    {
      ...{ action: 'projects.create', projectId, actor: { id: 'a' }, url: 'https://Git.invalid/acme/trays.git' },
      ...{ protocol: 'https', hostname: 'git.invalid', path: 'acme/trays.git' },
    },
  ]);

  await files.apply(projectId, {
    'b.bin': new Uint8Array([0, 255]),
    c: { content: 'c', mode: 0o755 },
    d: { link: 'c' },
  });
  expect(await git.push(projectId, { url })).toMatchObject({ commits: 1 });
  expect(pull()[0]).toMatch(/^Edit b\.bin, c/);
  await files.apply(projectId, { 'a.txt': null });
  await share({ 'a.txt': 'theirs' });
  await expect(git.pull(projectId, { url })).rejects.toMatchObject({ code: 'conflict', paths: ['a.txt'] });
  expect(JSON.stringify(await projects.history(projectId))).not.toMatch(/127\.0\.0\.1|token-/);
});

it('imports a zip', async () => {
  const { files, projects } = (await served()).client();
  await projects.create({ projectId, zip: zipSync({ 'trays-main/package.json': Buffer.from(MANIFEST) }) });
  expect(await files.list(projectId)).toMatchObject([{ path: 'package.json' }]);
});
