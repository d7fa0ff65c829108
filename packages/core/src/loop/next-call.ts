import { untilAborted } from '../async/abort.js';
import { buildRequest } from '../context/build-request.js';
import { SUMMARY_GRACE_MS } from '../context/compact.js';
import { estimateTokens, projectTokens } from '../context/tokens.js';
import type { ModelProvider, ModelRequest } from '../ports/model.js';
import { checkInput } from '../protocol/errors.js';
import { compactionSchema } from '../protocol/event-schema.js';
import type { EntryBody, Purpose } from '../protocol/events.js';
import type { ActiveRun } from './active-run.js';
import { healthyModels, presentModel } from './models.js';
import { purposeOfTurn, purposeOnAbort, usageEntry } from './spend.js';

/** Some providers refuse a request whose input and output limit together exceed the window, so the input is rounded up. */
const COUNT_MARGIN = 1.05;

export interface ModelCall {
  model: ModelProvider;
  request: ModelRequest;
  /** The request's projected size. */
  tokens: number;
  purpose: Exclude<Purpose, 'lost'>;
}

/** Fits the history to a model, records any switch and compaction, and builds the request. A retry comes through too. */
export async function nextCall(run: ActiveRun): Promise<ModelCall> {
  const { journal, models, system, signal, notes, stallTimeoutMs, beforeModelCall } = run;
  const { state, emit } = journal;
  const tools = run.tools.specs();
  const present = presentModel(models, state.run);
  const cutOff: EntryBody[] = [];
  const fitting = run.context.fit({
    history: [...state.history],
    model: present,
    available: healthyModels(models, state.run.failedModels),
    overflowed: state.run.failures.at(-1)?.code === 'context_overflow',
    beforeSummary: async ({ id }) => beforeModelCall?.({ model: id, purpose: 'compaction' }),
    onAborted: (model, usage) => cutOff.push(usageEntry(model, purposeOnAbort(signal, 'compaction'), usage)),
    ...{ system, tools, notes, signal, stallTimeoutMs, emit },
  });
  const { model, history, compaction } = await untilAborted(fitting, signal, SUMMARY_GRACE_MS * 2).finally(
    () => cutOff.length > 0 && journal.record(...cutOff),
  );

  const entries: EntryBody[] = [];
  const from = state.run.switchedTo ?? present.id;
  if (model.id !== from) entries.push({ type: 'model_switched', from, to: model.id, reason: 'context' });
  if (compaction) entries.push({ type: 'context_compacted', ...checkInput('the log', compactionSchema, compaction) });
  if (compaction?.usage)
    entries.push(usageEntry(model, compaction.summarized ? 'compaction' : 'lost', compaction.usage));
  if (entries.length > 0) await journal.record(...entries);

  signal.throwIfAborted();
  const purpose = run.purpose ?? purposeOfTurn(state);
  await beforeModelCall?.({ model: model.id, purpose });

  const estimate = estimateTokens({ system, tools, history });
  const tokens = projectTokens({ system, tools, history }, model.id, estimate);
  const atMost = Math.max(tokens, estimate) * COUNT_MARGIN;
  const outputRoom = Math.floor(model.contextWindow - atMost);
  const request = buildRequest({ system, tools, history }, model);
  return {
    model,
    tokens,
    purpose,
    request: { ...request, ...(outputRoom > 0 && { outputRoom }), ...(run.purpose && { purpose: run.purpose }) },
  };
}
