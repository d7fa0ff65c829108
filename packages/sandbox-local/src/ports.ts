import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { BuildloopError } from '@buildloop/core';
import { hasCode, unlessMissing } from '@buildloop/sandbox-kit';
import type { Layout } from './layout.js';

export const LOOPBACK = '127.0.0.1';
/** They lie below those that the system hands out, so no outgoing connection takes one. */
const PREVIEW_PORTS = { first: 20_000, count: 12_000 };

/**
 * Gives each sandbox a port that no other has had, or an old address would show a new app, with the old one's storage.
 * A claim is a file, so processes can share the folder, and it outlasts its sandbox.
 */
export class Ports {
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** The same as last time, since an app's localStorage belongs to its port, unless another program has taken it. */
  async portOf({ base }: Layout): Promise<number> {
    const record = join(base, 'port');
    const last = Number(await readFile(record, 'utf8').catch(unlessMissing));
    if (last && (await isFree(last))) return last;
    const port = await this.claim(base);
    await writeFile(record, String(port));
    return port;
  }

  private async claim(base: string): Promise<number> {
    await mkdir(this.folder, { recursive: true });
    do {
      const claimed = new Set(await readdir(this.folder));
      const start = randomInt(PREVIEW_PORTS.count);
      for (let step = 0; step < PREVIEW_PORTS.count; step++) {
        const port = PREVIEW_PORTS.first + ((start + step) % PREVIEW_PORTS.count);
        if (claimed.has(`${port}`) || !(await isFree(port))) continue;
        const written = writeFile(join(this.folder, `${port}`), basename(base), { flag: 'wx' });
        if (
          await written.then(
            () => true,
            (error) => (hasCode(error, 'EEXIST') ? false : Promise.reject(error)),
          )
        )
          return port;
      }
    } while (await this.releaseOldest(dirname(base)));
    throw new BuildloopError(
      'sandbox_unavailable',
      `All ${PREVIEW_PORTS.count} preview ports are taken. Delete some projects.`,
    );
  }

  /** Once every port has been given, the oldest claim whose sandbox is gone is let go. */
  private async releaseOldest(projects: string): Promise<boolean> {
    const files = (await readdir(this.folder)).map((name) => join(this.folder, name));
    const claims = await Promise.all(
      files.map(async (file) => ({ file, time: (await stat(file).catch(unlessMissing))?.mtimeMs ?? 0 })),
    );
    for (const { file } of claims.sort((a, b) => a.time - b.time)) {
      const owner = await readFile(file, 'utf8').catch(unlessMissing);
      if (owner === undefined || !existsSync(join(projects, owner))) return rm(file, { force: true }).then(() => true);
    }
    return false;
  }
}

async function isFree(port: number): Promise<boolean> {
  const server = createServer((socket) => socket.destroy());
  const isListening = await once(server.listen(port, LOOPBACK), 'listening').then(Boolean, () => false);
  if (isListening) await once(server.close(), 'close');
  return isListening;
}
