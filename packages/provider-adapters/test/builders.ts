import { type BuildEvent, type EventOf, Orchestrator, type OrchestratorOptions } from '@buildloop/core';
import { memorySandbox, scriptedModel } from '@buildloop/core/testing';
import { onTestFinished } from 'vitest';

export type Steps = Parameters<typeof scriptedModel>[0];

/** A real orchestrator on a scripted model and the in-memory sandbox. It is closed when the test ends. */
export function scriptedBuilder(steps: Steps, options: Partial<OrchestratorOptions> = {}) {
  const model = scriptedModel(steps);
  const builder = new Orchestrator({
    models: { default: model },
    sandbox: memorySandbox(),
    retry: { baseDelayMs: 0 },
    ...options,
  });
  onTestFinished(() => builder.close());
  return { builder, model };
}

export const writes = (path: string, content: string) => ({ name: 'write_file', input: { path, content } });

/** Resolves with the next event of that type. */
export function next<Type extends BuildEvent['type']>(builder: Orchestrator, type: Type): Promise<EventOf<Type>> {
  return new Promise((resolve) => builder.on(type, resolve));
}

/** A point at which a scripted step or a tool waits until the test lets it go on. */
export function pausePoint() {
  let release = (): void => {};
  let arrive = (): void => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  const reached = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  const wait = (): Promise<void> => {
    arrive();
    return released;
  };
  return { wait, reached, release };
}
