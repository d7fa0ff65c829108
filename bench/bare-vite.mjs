import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';

/** Makes `folder` a plain copy of the web template under a local sandbox's `root`, with the files of `over` on top. */
export async function installBare(root, folder, over) {
  const template = (await readdir(join(root, 'templates'))).find((name) => name.startsWith('web-'));
  await mkdir(folder);
  for (const from of [join(root, 'templates', template), over ?? []].flat())
    await promisify(execFile)('cp', ['-RP', `${from}/.`, folder]);
  // The template's dependency cache holds only for a sandbox's server, so this gets its own.
  await rm(join(folder, 'node_modules/.vite'), { recursive: true, force: true });
  const vite = await startVite(folder);
  try {
    for (let looks = 0; !existsSync(join(folder, 'node_modules/.vite/deps/_metadata.json')); await sleep(50))
      if (++looks > 2_400) throw new Error('Vite did not bundle the dependencies.');
  } finally {
    await vite.stop();
  }
}

/** Vite's own command, in a project that is already installed, with no copy, npm or sandbox in the way. */
export async function startVite(folder) {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');

  const url = `http://127.0.0.1:${port}`;
  const started = performance.now();
  const vite = spawn(process.execPath, ['node_modules/vite/bin/vite.js', '--host', '127.0.0.1', '--port', port], {
    cwd: folder,
    env: { PATH: process.env.PATH },
    // A session of its own, as a sandbox's commands have: Linux shares a busy processor by session. It ends with its input.
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const exited = once(vite, 'exit');
  while (!(await fetch(url).catch(() => {}))?.ok) {
    if (vite.exitCode !== null) throw new Error('Vite did not start.');
    await sleep(10);
  }
  return { url, startMs: performance.now() - started, stop: () => vite.kill() && exited };
}
