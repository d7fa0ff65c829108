import type { Actor, ActorLimits, BuildEvent, Orchestrator } from '@buildloop/core';
import { COMMANDS, type CommandDefinition } from '@buildloop/core/client';
import { z } from 'zod';
import type { Action, Settings } from '../options.js';
import { FIELDS, type Fields } from './fields.js';

export interface Context {
  builder: Orchestrator;
  settings: Settings;
  actor: Actor;
  limits: ActorLimits;
  /** Aborts when the client is gone. */
  signal: AbortSignal;
  /** Asks `authorize` about something more. */
  allows(action: Action, projectId: string): Promise<boolean>;
  /** An event of the command's project, as a client may see it. */
  publish(event: BuildEvent): Promise<BuildEvent>;
}

export type Output =
  | { json: z.ZodType }
  /** The media type of a `Uint8Array`. */
  | { bytes: string }
  /** An async iterable of events. */
  | { events: true };

/** A command as it is served. The routes, the WebSocket and the OpenAPI document all go by these. */
export interface Command extends Pick<CommandDefinition, 'route' | 'upload'> {
  /** On the WebSocket, and the route's `operationId`. */
  name: string;
  action: Action;
  summary: string;
  input: z.ZodObject;
  output: Output;
  run(input: never, context: Context): Promise<unknown>;
}

type Name = keyof typeof COMMANDS;
type Listed<Definition, Key extends string> = Definition extends Record<Key, readonly (infer Item)[]> ? Item : never;

/** The fields that a command's definition lists. */
type Input<Command extends Name> = {
  [Field in
    | Listed<(typeof COMMANDS)[Command], 'args'>
    | Listed<(typeof COMMANDS)[Command], 'options'> as Field extends `${infer Plain}?`
    ? Plain
    : Field]: Field extends `${infer Plain extends keyof Fields}?`
    ? Fields[Plain] | undefined
    : Fields[Field & keyof Fields];
};

interface Serving<Command extends Name, Own extends z.ZodRawShape> {
  summary: string;
  /** Default: its name. */
  action?: Action;
  /** Schemas in place of those in `FIELDS`. */
  fields?: Own;
  /** Of what `run` gives, if that is sent as JSON. */
  gives?: z.ZodType;
  run(
    input: Omit<Input<Command>, keyof Own> & { [Field in keyof Own]: z.output<Own[Field]> },
    context: Context,
  ): Promise<unknown>;
}

/** Says what the server does for one of `COMMANDS`, which has its route, its fields and the form of its result. */
export function serve<Served extends Name, Own extends z.ZodRawShape = Record<never, never>>(
  name: Served,
  { summary, action = name as Action, fields, gives = z.object({}), run }: Serving<Served, Own>,
): Command {
  const { route, upload, args = [], options = [], result }: CommandDefinition = COMMANDS[name];
  const shape = [...args, ...options].map((listed) => {
    const field = listed.replace('?', '') as keyof Fields;
    return [field, field === listed ? FIELDS[field] : FIELDS[field].optional()];
  });
  // A misspelt field must not pass for an absent one: without its `mode`, a plan is a build.
  const input = z.strictObject({ ...Object.fromEntries(shape), ...fields });
  const command = { name, action, route, upload, summary, input, run };

  if (result === undefined) return { ...command, output: { json: gives } };
  if (result === 'events') return { ...command, output: { events: true } };
  if (result !== 'nothing' && 'bytes' in result) return { ...command, output: result };
  const inObject = <Value>(value: Value): Record<string, Value> =>
    result === 'nothing' ? {} : { [result.field]: value };
  return {
    ...command,
    output: { json: z.object(inObject(gives)) },
    run: (...given) => command.run(...given).then(inObject),
  };
}
