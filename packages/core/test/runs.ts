import { onTestFinished } from 'vitest';
import {
  type BuildEvent,
  type EventOf,
  type ModelRequest,
  Orchestrator,
  type OrchestratorOptions,
} from '../src/index.js';
import {
  memorySandbox,
  type ScriptedCall,
  type ScriptedModel,
  type ScriptedReply,
  type ScriptedStep,
  scriptedModel,
} from '../src/testing/index.js';
import { gate } from './tool-harness.js';

export async function collect(events: AsyncIterable<BuildEvent>): Promise<BuildEvent[]> {
  const all: BuildEvent[] = [];
  for await (const event of events) all.push(event);
  return all;
}

/** The events up to and including the first that `isLast` accepts. */
export async function until(
  events: AsyncIterable<BuildEvent>,
  isLast: BuildEvent['type'] | ((event: BuildEvent) => boolean),
): Promise<BuildEvent[]> {
  const all: BuildEvent[] = [];
  for await (const event of events) {
    all.push(event);
    if (typeof isLast === 'string' ? event.type === isLast : isLast(event)) return all;
  }
  throw new Error(`The events ended early, after: ${all.map(({ type }) => type).join(', ')}`);
}

export function ofType<Type extends BuildEvent['type']>(events: BuildEvent[], type: Type): EventOf<Type>[] {
  return events.filter((event): event is EventOf<Type> => event.type === type);
}

export function entryTypes(events: BuildEvent[]): string[] {
  return events.filter((event) => 'seq' in event).map(({ type }) => type);
}

/** All the text of a request's last message. */
export function lastWords({ messages }: ModelRequest): string {
  const parts = messages.at(-1)?.content ?? [];
  return parts.map((part) => ('output' in part ? part.output : 'text' in part ? part.text : '')).join('\n');
}

export function write(path: string, content = 'export {};\n'): ScriptedCall {
  return { name: 'write_file', input: { path, content } };
}

export const never = (): Promise<never> => new Promise(() => {});

/** An orchestrator on a scripted model and the in-memory sandbox. It closes when the test ends. */
export function scriptedBuilder(
  steps: ScriptedStep[],
  options: Partial<OrchestratorOptions> = {},
): { builder: Orchestrator; model: ScriptedModel; errors: unknown[] } {
  const model = scriptedModel(steps);
  const errors: unknown[] = [];
  const builder = new Orchestrator({
    models: { default: model },
    sandbox: memorySandbox(),
    onError: (error) => errors.push(error),
    ...options,
  });
  onTestFinished(() => builder.close());
  return { builder, model, errors };
}

/** A step that waits, once the model is asked for it, until the test lets it go. */
export function heldStep(reply: ScriptedReply): { step: ScriptedStep; reached: Promise<void>; release(): void } {
  const [arrival, departure] = [gate(), gate()];
  const step: ScriptedStep = async () => {
    arrival.open();
    await departure.opened;
    return reply;
  };
  return { step, reached: arrival.opened, release: departure.open };
}
