import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Sandbox, SpawnOptions, Template } from '@buildloop/core';
import { type LocalSandboxOptions, localSandbox } from '@buildloop/sandbox-local';
import { onTestFinished } from 'vitest';
import { bubblewrapWorks, tempFolder } from '../../../test/support/machine.js';
import { has, hasOptional } from '../../../test/support/needs.js';

export const withBubblewrap = process.platform === 'linux' && has('bubblewrap', bubblewrapWorks);
export const isolations = withBubblewrap ? (['bubblewrap', 'none'] as const) : (['none'] as const);

/** Asks the system and not the sandbox, so that a fault of the sandbox's cannot skip its tests. */
export function withOverlays(): boolean {
  const cwd = mkdtempSync(join(tmpdir(), 'buildloop-overlay-'));
  const script = 'mkdir l u w m && mount -t overlay -o lowerdir=l,upperdir=u,workdir=w,userxattr x m && chmod -R 700 w';
  const { status } = spawnSync('unshare', ['-Urm', 'sh', '-c', script], { cwd });
  rmSync(cwd, { recursive: true });
  return withBubblewrap && hasOptional('overlays in the temporary folder', status === 0);
}

export const file = (path: string, content: string | Uint8Array = '') => ({ path, bytes: Buffer.from(content) });

/** A stand-in for a real template, with an install that needs no registry. */
export function template(installCommand = 'mkdir node_modules && echo original > node_modules/dep.js'): Template {
  return { id: 'tiny', files: [file('index.html', 'hello')], installCommand };
}

export async function setUp(options: LocalSandboxOptions) {
  const root = options.root ?? (await tempFolder());
  const provider = localSandbox({ ...options, root });
  onTestFinished(() => provider.close());
  const progress: string[] = [];
  const create = (from = template(), projectId = 'shop') =>
    provider.create({ projectId, template: from, onProgress: (message) => progress.push(message) });
  const onHost = (sandbox: Sandbox, path = '') => join(root, 'projects', sandbox.id, 'app', path);
  return { root, provider, progress, create, onHost };
}

export async function newSandbox(options: LocalSandboxOptions) {
  const fixture = await setUp(options);
  return { ...fixture, sandbox: await fixture.create() };
}

export async function sh(sandbox: Sandbox, command: string, kind: SpawnOptions['kind'] = 'command') {
  let output = '';
  const shell = await sandbox.spawn(command, {
    kind,
    onOutput(text) {
      output += text;
    },
  });
  return { code: await shell.exited, output };
}

export const start = (sandbox: Sandbox, command: string) => sandbox.spawn(command, { kind: 'command', onOutput() {} });

export async function textOf(sandbox: Sandbox, path: string) {
  const [read] = await sandbox.readFiles([path], { maxBytes: 1_000_000 });
  return read?.kind === 'file' ? Buffer.from(read.bytes).toString() : read?.kind;
}
