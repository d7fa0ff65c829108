import { mkdir, symlink } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import {
  type BuildEvent,
  type EventOf,
  type ModelProvider,
  Orchestrator,
  type OrchestratorOptions,
} from '@buildloop/core';
import { type LocalSandboxOptions, localSandbox } from '@buildloop/sandbox-local';
import { onTestFinished } from 'vitest';
import { type AtEnd, bestIsolation, tempFolder } from './machine.js';

/** A sandbox root for one test. Its installed templates are shared with all other tests, and with later runs. */
export async function sandboxRoot(atEnd?: AtEnd): Promise<string> {
  const root = await tempFolder(atEnd);
  const templates = join(tmpdir(), `buildloop-test-templates-${userInfo().uid}`);
  await mkdir(templates, { recursive: true, mode: 0o700 });
  await symlink(templates, join(root, 'templates'));
  return root;
}

/** One project on the real local sandbox, web template and Vite. Its checks are off unless asked for. */
export async function realProject(
  model: ModelProvider,
  {
    isolation = bestIsolation,
    env,
    network,
    ...options
  }: Pick<LocalSandboxOptions, 'isolation' | 'env' | 'network'> & Partial<OrchestratorOptions> = {},
  atEnd: AtEnd = onTestFinished,
) {
  const root = await sandboxRoot(atEnd);
  const builder = new Orchestrator({
    models: { default: model },
    sandbox: localSandbox({ root, isolation, env, network }),
    checks: false,
    ...options,
  });
  atEnd(() => builder.close());

  return { builder, root, prompt: prompter(builder) };
}

/** Sends a prompt to the project `app`, and gives its result with its events. */
export function prompter(builder: Orchestrator) {
  return async (text: string, type?: string) => {
    const run = await builder.send({ projectId: 'app', prompt: text, type });
    const events: BuildEvent[] = [];
    for await (const event of run) events.push(event);
    const all = <Type extends BuildEvent['type']>(type: Type) =>
      events.filter((event): event is EventOf<Type> => event.type === type);
    return { ...(await run.result), events, all, url: all('preview_url').at(-1)?.url ?? '' };
  };
}

export const write = (path: string, content: string) => ({ name: 'write_file', input: { path, content } });
export const edit = (path: string, old_string: string, new_string: string) => ({
  name: 'edit_file',
  input: { path, old_string, new_string },
});
export const bash = (command: string, timeout_ms?: number) => ({ name: 'bash', input: { command, timeout_ms } });

/** The part of a dev server's revision that changes only when it restarts. */
export const launchAt = async (url: string) => (await (await fetch(`${url}/@buildloop/revision`)).text()).split('-')[1];
