import {
  type Attributes,
  type Context,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api';

export interface Failure {
  /** For `error.type`. */
  type: string;
  /** It may quote the user, the app or a provider, so it counts as content. */
  message?: string;
}

/** A span as plain data. It becomes a real one only when it is over, so one that is dropped leaks nothing. */
export interface TimedSpan {
  name: string;
  kind?: SpanKind;
  /** In milliseconds since 1970, as `end` is. */
  start: number;
  end: number;
  attributes: Attributes;
  failure?: Failure;
  children?: TimedSpan[];
}

/** @param shared Attributes for the span and for all inside it. */
export function emit(tracer: Tracer, timed: TimedSpan, parent: Context, shared: Attributes): void {
  const { name, kind = SpanKind.INTERNAL, start, end, attributes, failure, children = [] } = timed;
  const span = tracer.startSpan(name, { kind, attributes: { ...shared, ...attributes }, startTime: start }, parent);
  for (const child of children) emit(tracer, child, trace.setSpan(parent, span), shared);
  endSpan(span, end, failure);
}

export function endSpan(span: Span, end: number, failure?: Failure): void {
  if (failure) {
    span.setAttribute('error.type', failure.type);
    span.setStatus({ code: SpanStatusCode.ERROR, message: failure.message });
  }
  span.end(end);
}
