import type { Actor, BuildEvent, Orchestrator } from '@buildloop/core';
import { z } from 'zod';
import type { Settings } from '../options.js';

/** What `authorize` is asked to allow. Later releases add actions, so refuse those that you do not know. */
export type Action =
  /** Opening a WebSocket. */
  | 'connect'
  | 'openapi'
  /** Sending a body over `bodyBytes` with images in it. Its own action is asked about too, once its project is known. */
  | 'upload'
  | 'send'
  | 'steer'
  | 'cancelMessage'
  | 'approvePlan'
  | 'decide'
  | 'events'
  | 'answer'
  | 'abort'
  | `projects.${'list' | 'get' | 'create' | 'fork' | 'history' | 'delete' | 'openPreview' | 'exportZip' | 'build'}`
  | `files.${'list' | 'read' | 'write' | 'delete'}`
  | `checkpoints.${'list' | 'diff' | 'revert' | 'revertToWorking'}`;

export interface Context {
  builder: Orchestrator;
  settings: Settings;
  actor: Actor;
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

/** One thing that a client can do. The routes, the WebSocket and the OpenAPI document are all made from these. */
export interface Command<Input extends z.ZodObject = z.ZodObject> {
  /** On the WebSocket, and the route's `operationId`. */
  name: string;
  action: Action;
  /** Its method and path. */
  route: `${'GET' | 'POST' | 'PUT' | 'DELETE'} /${string}`;
  summary: string;
  /** Over HTTP, it comes from the path, and from the JSON body of a POST or else the query. */
  input: Input;
  /** Set when the body may be as large as an upload. With `bytes`, it is the input's `content`, as it is. */
  upload?: 'json' | 'bytes';
  output: Output;
  run(input: z.output<Input>, context: Context): Promise<unknown>;
}

export function command<Input extends z.ZodObject>(
  action: Action,
  definition: Omit<Command<Input>, 'action' | 'name'> & { name?: string },
): Command {
  // A misspelt field must not pass for an absent one: without its `mode`, a plan is a build.
  return { name: action, action, ...definition, input: definition.input.strict() };
}

export const projectId: z.ZodString = z
  .string()
  .min(1)
  .max(200)
  .refine((id) => !/[\p{Cc}\p{Cs}]/u.test(id), 'must not hold control characters')
  // No URL can name them.
  .refine((id) => id !== '.' && id !== '..', 'must not be "." or ".."');

export const checkpointId: z.ZodString = z.string().max(200);

export const seq: z.ZodInt = z.int().min(0);
