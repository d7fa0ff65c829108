import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { BuildloopError, type Sandbox, type SandboxProvider } from '@buildloop/core';
import { folderFiles } from './files.js';
import { killTagged, runBash } from './processes.js';

const HOST = '127.0.0.1';

/** A folder under `root` for each project, and plain child processes, on Linux. It has NO ISOLATION. */
export function folderSandbox(root: string): SandboxProvider {
  mkdirSync(root, { recursive: true });
  const opened = new Set<Sandbox>();
  let closed = false;

  function mustBeOpen(): void {
    if (closed) throw new BuildloopError('closed', 'The sandbox provider is closed.');
  }

  function open(id: string): Sandbox {
    const directory = join(realpathSync(root), id);
    const stop = () => killTagged(id);
    let port = 0;

    async function mustExist(): Promise<void> {
      if (!existsSync(directory)) throw new BuildloopError('sandbox_lost', `The sandbox ${id} is gone.`);
    }

    const sandbox: Sandbox = {
      id,
      directory,
      ...folderFiles(directory, mustExist),
      async spawn(command, options) {
        await mustExist();
        mustBeOpen();
        return runBash(id, directory, command, options);
      },
      async previewAddress() {
        await mustExist();
        port = await freePort(port).catch(() => freePort(0));
        return { host: HOST, port, url: `http://${HOST}:${port}` };
      },
      async fetchPreview(path, { signal }) {
        await mustExist();
        if (!port) return new Response(null, { status: 502 });
        return fetch(`http://${HOST}:${port}${path}`, { signal, redirect: 'manual' });
      },
      keepAlive: mustExist,
      stop,
      detach: () => stop().then(() => ({ running: false })),
      async destroy() {
        await stop();
        opened.delete(sandbox);
        await rm(directory, { recursive: true, force: true });
      },
    };
    opened.add(sandbox);
    return sandbox;
  }

  return {
    // It installs for each project. A faster adapter installs once for each `template.id`, and copies the result.
    async create({ template, onProgress }) {
      mustBeOpen();
      const sandbox = open(randomUUID());
      try {
        await mkdir(sandbox.directory);
        await sandbox.writeFiles(template.files);
        await sandbox.writeLinks(template.links ?? []);
        onProgress('Installing dependencies');
        let tail = '';
        const onOutput = (text: string) => {
          tail = (tail + text).slice(-2000);
        };
        const exitCode = await (await sandbox.spawn(template.installCommand, { kind: 'install', onOutput })).exited;
        mustBeOpen();
        if (exitCode !== 0) throw new BuildloopError('install_failed', `The install failed:\n${tail}`);
        return sandbox;
      } catch (error) {
        await sandbox.destroy();
        throw error;
      }
    },
    connect: async (id) => (/^[\da-f-]{36}$/.test(id) && existsSync(join(root, id)) ? open(id) : undefined),
    async close() {
      closed = true;
      await Promise.all([...opened].map((sandbox) => sandbox.detach()));
    },
  };
}

/** Gives `wanted` if it is free, or any free port for 0. */
async function freePort(wanted: number): Promise<number> {
  const server = createServer().listen(wanted, HOST);
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
