import { randomUUID } from 'node:crypto';
import {
  BuildloopError,
  type PreviewAddress,
  type Sandbox,
  type SandboxProcess,
  type SpawnOptions,
} from '@buildloop/core';
import { z } from 'zod';
import { fetchFrom } from '../fetch-from.js';
import type { Ending, SpawnRequest } from '../guest/protocol.js';
import { environmentFor } from '../processes/environment.js';
import { GuestClient, unanswered } from './guest-client.js';
import { BrokenLink } from './guest-link.js';
import type { Machine } from './machine.js';
import { endingSchema, infosSchema, pathsSchema, readsSchema } from './replies.js';

const KILLED = 137;
/** A check's many fetches share one lookup. It is brief, since a dead machine's address may pass to another. */
const ADDRESS_LIFE_MS = 1_000;
const nothing = z.null().transform(() => {});
const oneEach = <Item>(schema: z.ZodType<Item[]>, paths: string[]): z.ZodType<Item[]> =>
  schema.refine(({ length }) => length === paths.length);

/** A sandbox on a machine that outlives this process. A guest inside does the work, as the local sandbox does it. */
export class RemoteSandbox implements Sandbox {
  readonly id: string;
  readonly directory: string;
  private readonly machine: Machine;
  private readonly guest: GuestClient;
  private readonly onReleased: () => void;
  private recent?: { address: Promise<PreviewAddress>; until: number };

  constructor(machine: Machine, onReleased: () => void) {
    this.id = machine.id;
    this.directory = machine.directory;
    this.machine = machine;
    this.guest = new GuestClient(machine);
    this.onReleased = onReleased;
  }

  realPaths: Sandbox['realPaths'] = (paths) =>
    this.guest.ask({ call: 'realPaths', paths }, oneEach(pathsSchema, paths));

  readFiles: Sandbox['readFiles'] = (paths, { maxBytes }) =>
    this.guest.ask(
      { call: 'readFiles', paths, maxBytes: Math.min(maxBytes, Number.MAX_SAFE_INTEGER) },
      oneEach(readsSchema, paths),
    );

  writeFiles: Sandbox['writeFiles'] = (files) => {
    const encoded = files.map(({ path, bytes, mode }) => ({
      path,
      mode,
      bytes: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('base64'),
    }));
    return this.guest.ask({ call: 'writeFiles', files: encoded }, nothing);
  };

  writeLinks: Sandbox['writeLinks'] = (links) => this.guest.ask({ call: 'writeLinks', links }, nothing);

  deleteFiles: Sandbox['deleteFiles'] = (paths) =>
    this.guest.ask({ call: 'deleteFiles', paths }, oneEach(z.array(z.boolean()), paths));

  scan: Sandbox['scan'] = ({ under, skip, maxFiles }) =>
    this.guest.ask({ call: 'scan', under, skip, maxFiles: Math.min(maxFiles, Number.MAX_SAFE_INTEGER) }, infosSchema);

  async spawn(
    command: string,
    { kind, env, adopt = false, hostPort, onOutput }: SpawnOptions,
  ): Promise<SandboxProcess> {
    if (hostPort) await this.machine.tunnels?.add(hostPort);
    const request: SpawnRequest = {
      call: 'spawn',
      command,
      env: { ...environmentFor(kind), ...(await this.machine.env(kind)), ...env },
      marker: `${this.id}/${kind}/${randomUUID()}/`,
      ...(kind === 'server' && { server: { adopt } }),
    };
    return new Promise((resolve, reject) => {
      let target: { marker: string; leader: number } | undefined;
      let isKilled = false;
      const end = (): Promise<void> => this.guest.ask({ call: 'kill', marker: request.marker, ...target }, nothing);
      const exited: Promise<number> = this.guest
        .send(request, endingSchema, (notice) => {
          if ('output' in notice) return onOutput(notice.output);
          target = notice.started;
          resolve({
            exited,
            async kill() {
              isKilled = true;
              await end();
              await exited;
            },
          });
        })
        .catch(async (error: unknown): Promise<Ending> => {
          if (!(error instanceof BrokenLink)) throw error;
          // Nobody can read the command's output any more, so it must not run on.
          await end();
          if (!target) throw unanswered(error);
          onOutput('\n[The link to this command broke, so it was killed.]\n');
          return { code: KILLED, outOfMemory: false };
        })
        .then((ending) => this.exitCodeOf(ending, isKilled, onOutput));
      exited.catch(reject);
    });
  }

  previewAddress: Sandbox['previewAddress'] = async () => {
    this.guest.assertOpen();
    return this.machine.previewAddress();
  };

  fetchPreview: Sandbox['fetchPreview'] = async (path, { signal }) => {
    this.guest.assertOpen();
    try {
      if (!this.recent || Date.now() >= this.recent.until)
        this.recent = { address: this.machine.previewAddress(), until: Date.now() + ADDRESS_LIFE_MS };
      const response = await fetchFrom(await this.recent.address, path, signal);
      if (response.status === 502) await this.machine.assertThere();
      return response;
    } catch (error) {
      if (!signal.aborted) await this.machine.assertThere();
      throw error;
    }
  };

  keepAlive: Sandbox['keepAlive'] = async (ms) => {
    this.guest.assertOpen();
    await this.machine.keepAlive(ms);
  };

  async detach(): Promise<{ running: boolean }> {
    this.release(new BuildloopError('closed', 'This process has disconnected from the sandbox. Connect to it again.'));
    return { running: true };
  }

  async stop(): Promise<void> {
    try {
      await this.machine.stop(() => this.guest.ask({ call: 'kill', marker: `${this.id}/` }, nothing));
    } catch (error) {
      if (!(error instanceof BuildloopError && ['sandbox_lost', 'closed'].includes(error.code))) throw error;
    } finally {
      await this.detach();
    }
  }

  async destroy(): Promise<void> {
    this.release(new BuildloopError('sandbox_lost', `The sandbox ${this.id} was destroyed.`));
    await this.machine.destroy();
  }

  private release(reason: BuildloopError): void {
    this.guest.close(reason);
    this.machine.tunnels?.close();
    this.onReleased();
  }

  private async exitCodeOf(ending: Ending, isKilled: boolean, onOutput: (text: string) => void): Promise<number> {
    if ('takenOver' in ending) throw new BuildloopError('closed', 'Another process has taken over the dev server.');
    // A machine that is going down kills its processes, and the guest may live just long enough to report that.
    if (ending.code > 128 && !isKilled) await this.machine.assertThere();
    if (ending.outOfMemory) onOutput(`\n[${this.machine.outOfMemoryNote}]\n`);
    return ending.code;
  }
}
