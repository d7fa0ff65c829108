import { type Context, context, ROOT_CONTEXT, type SpanContext, trace } from '@opentelemetry/api';

/** This process never learns of a run that another executes, so only the latest are kept. */
const MAX_ORIGINS = 1_000;

/** The span in which each prompt was sent, until a worker takes up its run. */
export class Origins {
  private readonly spans = new Map<string, SpanContext | undefined>();

  /** The first word stands: a queued run starts in the context of the run before it, and not of its sender. */
  remember(runId: string): void {
    if (this.spans.has(runId)) return;
    this.spans.set(runId, trace.getSpanContext(context.active()));
    if (this.spans.size > MAX_ORIGINS) this.forget(this.spans.keys().next().value as string);
  }

  /** Never the active context, which in a worker may be that of whichever request happened to wake it. */
  take(runId: string): Context {
    const span = this.spans.get(runId);
    this.forget(runId);
    return span ? trace.setSpanContext(ROOT_CONTEXT, span) : ROOT_CONTEXT;
  }

  forget(runId: string): void {
    this.spans.delete(runId);
  }
}
