import { z } from 'zod';
import type { Loop, LoopSettings } from '../loop/loop.js';
import { modelsSchema } from '../loop/models.js';
import type { EventBus } from '../ports/bus.js';
import type { RunQueue } from '../ports/queue.js';
import type { SandboxProvider } from '../ports/sandbox.js';
import type { Store } from '../ports/store.js';
import { promptSchema } from '../protocol/messages.js';
import type { Tool } from '../tools/define-tool.js';
import { type ToolSet, toolSetSchema } from '../tools/tool-registry.js';

export interface OrchestratorOptions extends Pick<LoopSettings, 'models' | 'context' | 'maxTurns'> {
  /** Where projects' files and processes live. */
  sandbox: SandboxProvider;
  /** Default: `memoryStore()`. */
  store?: Store;
  /** Default: `memoryBus()`. */
  bus?: EventBus;
  /** Default: `memoryQueue()`. */
  queue?: RunQueue;
  /** Default: an `AgentLoop`. */
  loop?: Loop;
  /** An array adds to the built-in tools. A `ToolRegistry`, or an object like one, takes their place. */
  tools?: readonly Tool[] | ToolSet;
  /** How long a preview outlives its project's last run or read. Default 15 minutes. `Infinity` keeps it up. */
  idleTimeoutMs?: number;
  /** Hears the faults that no caller can be given, such as an error thrown by a listener. */
  onError?(error: unknown): void;
}

export interface SendOptions {
  /** Any text of up to 200 characters. A new id creates a project. */
  projectId: string;
  prompt: string;
  /** The project type, locked at creation. Default `web`. */
  type?: string;
  /** The id of the model to use in place of the default. */
  model?: string;
}

/** The longest delay that a timer takes: about 24 days. */
const MAX_TIMER_MS = 2 ** 31 - 1;

const hasMethod = (method: string, expected: string): z.ZodType =>
  z.custom(
    (value) => typeof (value as Record<string, unknown> | undefined)?.[method] === 'function',
    `must be ${expected}`,
  );

export const orchestratorSchema: z.ZodType = z.object({
  models: modelsSchema,
  sandbox: hasMethod('create', 'a SandboxProvider, such as localSandbox()'),
  store: hasMethod('append', 'a Store').optional(),
  bus: hasMethod('publish', 'an EventBus').optional(),
  queue: hasMethod('enqueue', 'a RunQueue').optional(),
  loop: hasMethod('run', 'an object with a run() method').optional(),
  context: hasMethod('fit', 'an object with a fit() method').optional(),
  tools: z.preprocess((tools) => (Array.isArray(tools) ? undefined : tools), toolSetSchema.optional()).optional(),
  maxTurns: z.int().min(1).optional(),
  idleTimeoutMs: z.union([z.literal(Number.POSITIVE_INFINITY), z.number().min(0).max(MAX_TIMER_MS)]).optional(),
});

const projectId = z
  .string()
  .min(1)
  .max(200)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not hold control characters');

export const sendSchema: z.ZodType = z.object({
  projectId,
  prompt: promptSchema,
  type: z.string().optional(),
  model: z.string().optional(),
});

export const eventsSchema: z.ZodType = z.object({ projectId, after: z.int().min(0) });

export const readFileSchema: z.ZodType = z.object({ projectId, path: z.string().min(1) });
