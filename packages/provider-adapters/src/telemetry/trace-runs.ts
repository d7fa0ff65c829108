import type { BuildEvent, Orchestrator } from '@buildloop/core';
import { trace } from '@opentelemetry/api';
import { checkInput, invalidInput } from '../check-input.js';
import { JobTrace } from './job-trace.js';
import { optionsSchema, type TraceRunsOptions } from './options.js';
import { Origins } from './origins.js';

const WHAT = 'traceRuns()';

/** A worker that loses its lease or its store emits nothing more. This is three times the longest `bash` call. */
const SILENCE_MS = 30 * 60_000;

/** What a worker emits during a run. Some count only as signs of life. */
const WORKER_EVENTS: BuildEvent['type'][] = [
  'run_resumed',
  'run_parked',
  'run_finished',
  'status',
  'preview_url',
  'preview_failed',
  'user_message',
  'text',
  'thinking',
  'tool_call_start',
  'file_streaming_chunk',
  'tool_call',
  'tool_output',
  'tool_result',
  'step_finished',
  'step_discarded',
  'usage',
  'research_step',
  'model_switched',
  'context_compacted',
  'question',
  'approval_requested',
  'check_failed',
  'verdict',
];

/**
 * Records OpenTelemetry spans for the runs that this process executes. The spans follow the GenAI semantic conventions.
 *
 * @returns A function that stops tracing and ends any open spans. Call the function after `builder.close()`.
 *
 * @example
 * ```ts
 * import { traceRuns } from '@buildloop/provider-adapters/telemetry';
 *
 * const stopTracing = traceRuns(builder);
 *
 * // At shutdown:
 * await builder.close();
 * stopTracing();
 * ```
 */
export function traceRuns(builder: Pick<Orchestrator, 'on'>, options: TraceRunsOptions = {}): () => void {
  if (typeof builder?.on !== 'function') throw invalidInput(WHAT, 'The first argument must be an Orchestrator.');
  checkInput(WHAT, optionsSchema, options);
  const tracer = (options.tracerProvider ?? trace.getTracerProvider()).getTracer('@buildloop/provider-adapters');
  const origins = new Origins();
  const open = new Map<string, { job: JobTrace; silence: NodeJS.Timeout }>();

  function take(projectId: string): JobTrace | undefined {
    const { job, silence } = open.get(projectId) ?? {};
    clearTimeout(silence);
    open.delete(projectId);
    return job;
  }

  function begin(projectId: string): void {
    take(projectId)?.abandon();
    const silence = setTimeout(() => take(projectId)?.abandon(), SILENCE_MS).unref();
    open.set(projectId, { job: new JobTrace({ tracer, origins, projectId }, options), silence });
  }

  function receive(event: BuildEvent, { projectId }: { projectId: string }): void {
    if (beginsJob(event, open.get(projectId)?.job)) begin(projectId);
    open.get(projectId)?.silence.refresh();
    const isLast = event.type === 'run_finished' || event.type === 'run_parked';
    (isLast ? take(projectId) : open.get(projectId)?.job)?.add(event);
    // A steering message that is delivered starts no run.
    if (event.type === 'user_message' && event.messageId) origins.forget(event.messageId);
  }

  // These three are received by the process that takes the request, inside the caller's context.
  const stops = [
    builder.on('run_started', ({ runId }) => origins.remember(runId)),
    builder.on('message_queued', ({ messageId }) => origins.remember(messageId)),
    builder.on('message_dropped', ({ messageId }) => origins.forget(messageId)),
    ...WORKER_EVENTS.map((type) => builder.on(type, receive)),
  ];
  return () => {
    for (const stop of stops) stop();
    for (const projectId of open.keys()) take(projectId)?.abandon();
  };
}

/** Only the worker that holds the run emits these, so a process that merely took the prompt opens no span. */
function beginsJob(event: BuildEvent, current: JobTrace | undefined): boolean {
  if (event.type === 'run_resumed') return true;
  if (event.type === 'status' && event.phase === 'preparing') return current?.hasPrepared ?? true;
  // A run that a gate blocks has only its end. One that was given up for silent may speak again.
  return !current && (event.type === 'run_finished' || event.type === 'usage');
}
