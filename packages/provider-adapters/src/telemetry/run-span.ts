import type { BuildEvent, EventOf } from '@buildloop/core';
import { type Attributes, type Context, ROOT_CONTEXT, type Span, type Tracer, trace } from '@opentelemetry/api';
import type { Origins } from './origins.js';
import { providerName } from './provider-name.js';
import { emit, endSpan, type Failure, type TimedSpan } from './timed-span.js';

const AGENT = 'buildloop';

export interface RunSpanOptions {
  tracer: Tracer;
  origins: Origins;
  projectId: string;
  start: number;
}

/**
 * The parent span. A worker's first events do not say which run they are of, and so not which trace it is in.
 * The span therefore begins, backdated, with the first that does, and its children wait until then.
 */
export class RunSpan {
  private readonly options: RunSpanOptions;
  private readonly waiting: ((span: Span, context: Context) => void)[] = [];
  private begun?: { span: Span; context: Context };

  constructor(options: RunSpanOptions) {
    this.options = options;
  }

  identify({ runId, actor, provider }: Pick<EventOf<'usage'>, 'runId' | 'actor' | 'provider'> = {}): void {
    if (this.begun) return;
    const { tracer, origins, projectId, start } = this.options;
    const parent = runId ? origins.take(runId) : ROOT_CONTEXT;
    const attributes = {
      'gen_ai.operation.name': 'invoke_agent',
      'gen_ai.provider.name': providerName(provider),
      'gen_ai.agent.name': AGENT,
      'gen_ai.conversation.id': projectId,
      'buildloop.run.id': runId,
      'buildloop.actor.id': actor?.id,
    };
    const span = tracer.startSpan(`invoke_agent ${AGENT}`, { attributes, startTime: start }, parent);
    const context = trace.setSpan(parent, span);
    this.begun = { span, context };
    for (const work of this.waiting.splice(0)) work(span, context);
  }

  addChild(child: TimedSpan | undefined): void {
    const { tracer, projectId } = this.options;
    if (!child) return;
    this.whenBegun((_span, context) => emit(tracer, child, context, { 'gen_ai.conversation.id': projectId }));
  }

  set(attributes: Attributes): void {
    this.whenBegun((span) => span.setAttributes(attributes));
  }

  /** Marks the moments that explain a trace. */
  note(event: BuildEvent, now: number): void {
    const attributes = noteOf(event);
    if (attributes) this.whenBegun((span) => span.addEvent(`buildloop.${event.type}`, attributes, now));
  }

  end(now: number, failure?: Failure): void {
    this.identify();
    this.whenBegun((span) => endSpan(span, now, failure));
  }

  private whenBegun(work: (span: Span, context: Context) => void): void {
    if (this.begun) work(this.begun.span, this.begun.context);
    else this.waiting.push(work);
  }
}

/** Tokens are left to the model calls' spans, or a backend that adds them up would count each twice. */
export function resultAttributes({ status, usage, changedFiles, verdict }: EventOf<'run_finished'>): Attributes {
  return {
    'buildloop.run.status': status,
    'buildloop.run.verdict': verdict?.status,
    'buildloop.run.changed_files': changedFiles.length,
    'buildloop.run.input_tokens': usage.inputTokens,
    'buildloop.run.output_tokens': usage.outputTokens,
    'buildloop.run.cost_usd': usage.costUsd,
  };
}

function noteOf(event: BuildEvent): Attributes | undefined {
  switch (event.type) {
    case 'run_resumed':
      return { crashed: event.crashed };
    case 'model_switched':
      return { from: event.from, to: event.to, reason: event.reason };
    case 'context_compacted':
      return { tokens_before: event.tokensBefore, tokens_after: event.tokensAfter };
    case 'check_failed':
      return { check: event.name };
    case 'question':
    case 'approval_requested':
      return { 'gen_ai.tool.call.id': event.callId };
    default:
      return undefined;
  }
}
