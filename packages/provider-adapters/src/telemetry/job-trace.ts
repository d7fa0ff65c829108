import type { BuildEvent, EventOf } from '@buildloop/core';
import { type InputMessage, inputMessages, outputMessages, toJson } from './content.js';
import { endOfStep, type ModelCall, modelSpan } from './model-spans.js';
import type { TraceRunsOptions } from './options.js';
import { RunSpan, type RunSpanOptions, resultAttributes } from './run-span.js';
import { SandboxSpans } from './sandbox-spans.js';
import type { TimedSpan } from './timed-span.js';
import { ToolSpans } from './tool-spans.js';

/** The spans of one worker's time with a run: from taking it up until it ends or parks. */
export class JobTrace {
  /** Whether the worker has begun to prepare the sandbox, which it does once. */
  hasPrepared = false;
  private readonly options: TraceRunsOptions;
  private readonly run: RunSpan;
  private readonly tools: ToolSpans;
  private readonly sandbox: SandboxSpans;
  private lastEventAt = Date.now();
  private call?: ModelCall;
  private silentCall?: ModelCall;
  /** Set when the next `usage` is a researcher's. */
  private research?: EventOf<'research_step'>;
  /** What the model has been told since its last reply. */
  private input: InputMessage[] = [];

  constructor(place: Omit<RunSpanOptions, 'start'>, options: TraceRunsOptions) {
    const { recordContent = false } = options;
    this.options = options;
    this.run = new RunSpan({ ...place, start: this.lastEventAt });
    this.tools = new ToolSpans(this.lastEventAt, recordContent);
    this.sandbox = new SandboxSpans(recordContent);
  }

  add(event: BuildEvent): void {
    const { run, tools } = this;
    const now = Date.now();
    this.lastEventAt = now;
    run.note(event, now);
    run.addChild(this.sandbox.add(event, now));
    switch (event.type) {
      case 'run_resumed':
        run.set({ 'buildloop.run.id': event.runId });
        break;
      case 'status':
        if (event.phase === 'preparing') this.hasPrepared = true;
        if (event.phase === 'model_silent') this.silentCall = this.call;
        if (event.phase !== 'calling_model' && event.phase !== 'compacting') break;
        // After a silence, these say that the same call goes on.
        if (!this.call || this.call !== this.silentCall) this.call = { start: now };
        this.silentCall = undefined;
        break;
      case 'text':
      case 'thinking':
      case 'tool_call_start':
        if (this.call) this.call.firstChunk ??= now;
        break;
      case 'user_message':
        this.told(event);
        break;
      case 'tool_call':
        tools.begin(event, now);
        break;
      case 'tool_result':
        this.told(event);
        run.addChild(tools.finish(event, now));
        break;
      case 'step_finished':
      case 'step_discarded':
        this.endStep(event);
        break;
      case 'research_step':
        this.research = event;
        break;
      case 'usage':
        this.endModelCall(event, now);
        break;
      case 'run_parked':
        // A call that waits has not run. It gets its span from the worker that runs it.
        run.addChild(this.sandbox.end(now));
        run.set({ 'buildloop.run.status': 'parked' });
        run.end(now);
        break;
      case 'run_finished':
        this.finish(event, now);
        break;
    }
  }

  /** Ends the spans, at the last event that was received, of a run whose end will not be. */
  abandon(): void {
    const { run, lastEventAt } = this;
    for (const span of [this.sandbox.end(lastEventAt), ...this.tools.abandon(lastEventAt)]) run.addChild(span);
    run.set({ 'buildloop.run.status': 'abandoned' });
    run.end(lastEventAt);
  }

  private told(event: EventOf<'user_message' | 'tool_result'>): void {
    if (this.options.recordContent) this.input.push(...inputMessages(event));
  }

  private endStep(event: EventOf<'step_finished' | 'step_discarded'>): void {
    const { recordContent } = this.options;
    if (!this.call) return;
    const { attributes = {}, failure } = endOfStep(event, recordContent);
    Object.assign(this.call, { attributes, failure });
    if (!recordContent) return;
    attributes['gen_ai.input.messages'] = toJson(this.input);
    if (event.type === 'step_discarded') return;
    attributes['gen_ai.output.messages'] = outputMessages(event, (callId) => this.tools.callOf(callId));
    this.input = [];
  }

  private endModelCall(event: EventOf<'usage'>, now: number): void {
    const spanOf = (call: ModelCall): TimedSpan => modelSpan(call, event, now);
    const { call = { start: now }, research } = this;
    this.call = undefined;
    this.research = undefined;
    this.run.identify(event);
    if (!research) return void this.run.addChild(spanOf(call));
    const step = research.entries.find((entry) => entry.type === 'step_finished' || entry.type === 'step_discarded');
    const ending = step && endOfStep({ ...step, seq: research.seq }, this.options.recordContent);
    this.tools.addResearch(research, (start) => spanOf({ ...ending, start }));
  }

  private finish(event: EventOf<'run_finished'>, now: number): void {
    const { run } = this;
    const { runId, status, error } = event;
    const message = this.options.recordContent ? error?.message : undefined;
    const failure = status === 'failed' && error ? { type: error.code, message } : undefined;
    run.identify({ runId });
    run.addChild(this.sandbox.end(now, /^(sandbox|template|install)_/.test(error?.code ?? '') ? failure : undefined));
    run.set({ ...resultAttributes(event), 'buildloop.run.error_code': error?.code });
    run.end(now, failure);
  }
}
