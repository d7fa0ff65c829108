import type { Orchestrator, RunResult, Sandbox, SandboxProvider, SendOptions } from '../src/index.js';
import { type MemorySandboxOptions, memorySandbox } from '../src/testing/index.js';
import { collect } from './runs.js';

export const projectId = 'habits';
export const bash = (command: string) => ({ name: 'bash', input: { command } });
export const read = (path: string) => ({ name: 'read_file', input: { path } });
export const file = (path: string, content: string | Uint8Array = 'x', mode?: number) => ({
  path,
  bytes: Buffer.from(content),
  mode,
});

export async function prompt(builder: Orchestrator, options: Partial<SendOptions> = {}) {
  const run = await builder.send({ projectId, prompt: 'Go', ...options });
  const events = await collect(run);
  return { ...((await run.result) satisfies RunResult), events };
}

/** An in-memory sandbox provider that lists what it has made. Each named command does its work on the sandbox. */
export function watchedProvider(
  commands: Record<string, (sandbox: Sandbox) => unknown> = {},
  options: MemorySandboxOptions = {},
) {
  const made: Sandbox[] = [];
  const spawned: string[] = [];
  const provider = memorySandbox({
    ...options,
    async onCommand(command, { kind, sandbox }) {
      spawned.push(kind === 'command' ? command : kind);
      const output = kind === 'command' && (await commands[command]?.(sandbox));
      return kind === 'command' ? { output: typeof output === 'string' ? output : '' } : undefined;
    },
  });
  const create: SandboxProvider['create'] = async (request) => made[made.push(await provider.create(request)) - 1];
  return { sandbox: { ...provider, create }, made, spawned };
}

export async function textIn(sandbox: Sandbox, path: string) {
  const [found] = await sandbox.readFiles([path], { maxBytes: 1e6 });
  return found.kind === 'file' ? Buffer.from(found.bytes).toString() : found.kind;
}

export async function stored(builder: Orchestrator, path: string, id = projectId) {
  return Buffer.from(await builder.readFile(id, path)).toString();
}

export async function storedPaths(builder: Orchestrator, id = projectId) {
  return (await builder.files.list(id)).map(({ path }) => path);
}
