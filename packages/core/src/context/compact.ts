import { untilAborted, withDeadline } from '../async/abort.js';
import type { ModelProvider, ToolSpec } from '../ports/model.js';
import { BuildloopError } from '../protocol/errors.js';
import { usageSchema } from '../protocol/event-schema.js';
import type { Compaction } from '../protocol/events.js';
import type { Message } from '../protocol/messages.js';
import type { Usage } from '../protocol/usage.js';
import { PREAMBLE_TOKENS, type ProjectNotes, planCompaction } from './compaction-plan.js';
import { type Cut, cut } from './cut.js';
import type { Summarizer, Summary } from './summarizer.js';
import { type Conversation, clipToTokens, estimateTokens, projectTokens } from './tokens.js';
import { outlineOf, transcriptOf } from './transcript.js';

const MAX_SUMMARY_TOKENS = 2_000;
/** Reading more would cost more than the summary is worth. */
const MAX_TRANSCRIPT_TOKENS = 100_000;
/** A summariser has this long in all, as a multiple of the stall timeout. */
const SUMMARY_TIMEOUT_FACTOR = 3;
/** After an abort, a summariser has this long to say what it spent. */
export const SUMMARY_GRACE_MS = 100;
/** With less room than this, a summary is not worth a model call. */
const MIN_SUMMARY_TOKENS = 200;
/** After an overflow, the share of the refused history that may stay. There is one retry, so it is well under. */
const AFTER_OVERFLOW = { share: 0.6, leastTokens: 2_000 };

interface CompactionJob extends Conversation {
  model: ModelProvider;
  /** The most tokens that the next request may have. */
  limit: number;
  overflowed: boolean;
  notes: ProjectNotes;
  summarizer: Summarizer;
  beforeSummary?(model: ModelProvider): Promise<void>;
  onAborted?(model: ModelProvider, usage: Usage): void;
  signal: AbortSignal;
  stallTimeoutMs: number;
  onSilence?(silentMs: number): void;
}

/** Rolls all but the latest pair into one message. It ends within the limit, or throws `request_too_large`. */
export async function compact(job: CompactionJob): Promise<Compaction> {
  const { history, tools } = job;
  const whole = cut(history);
  const room = roomBeside(whole.request, job);
  const known = [...(whole.carried?.changedFiles ?? []), ...job.notes.changedFiles, ...streamedFiles(history, tools)];
  const changedFiles = [...new Set(known)].sort();
  const { pieces, summaryTokens, assemble } = planCompaction(history, { ...job.notes, changedFiles }, room, tools);

  const keptTokens = Math.floor(Math.min(MAX_SUMMARY_TOKENS, job.limit / 10));
  const maxTokens = Math.floor(Math.min(keptTokens, summaryTokens));
  const transcriptTokens = Math.min(MAX_TRANSCRIPT_TOKENS, job.limit * 0.6, job.overflowed ? room : job.limit);
  const worthIt = pieces.older.length > 0 && summaryTokens >= Math.min(MIN_SUMMARY_TOKENS, keptTokens);
  if (worthIt) await job.beforeSummary?.(job.model);
  const written = worthIt ? await summarize(pieces, job, { maxTokens, transcriptTokens }) : undefined;

  const compacted = assemble(clipToTokens(written?.text || outlineOf(pieces), keptTokens));
  return {
    history: compacted,
    tokensBefore: projectTokens(job, job.model.id),
    tokensAfter: estimateTokens({ ...job, history: compacted }),
    summarized: Boolean(written?.text),
    ...(written?.usage && { usage: written.usage }),
  };
}

/** The tokens that are left once all that cannot be shortened is in. */
function roomBeside(request: Message, job: CompactionJob): number {
  const { limit, model, overflowed } = job;
  const fixed = estimateTokens({ ...job, history: [request] }) + PREAMBLE_TOKENS;
  if (fixed > limit) {
    const message =
      `The system prompt, the tools and the request take about ${fixed} tokens by themselves, and ${model.id} has ` +
      `room for ${limit}. Shorten the request, raise maxContextTokens if it is set, or use a larger model.`;
    throw new BuildloopError('request_too_large', message);
  }
  const estimate = estimateTokens(job);
  // Where the provider counts more than the estimate does, it will do so afterwards too.
  const room = Math.max(limit * Math.min(1, estimate / projectTokens(job, model.id)) - fixed, (limit - fixed) / 2);
  const { share, leastTokens } = AFTER_OVERFLOW;
  return overflowed ? Math.min(room, Math.max((estimate - fixed) * share, leastTokens)) : room;
}

async function summarize(
  pieces: Cut,
  { summarizer, model, signal: runSignal, stallTimeoutMs, onAborted, onSilence }: CompactionJob,
  { maxTokens, transcriptTokens }: { maxTokens: number; transcriptTokens: number },
): Promise<Summary | undefined> {
  const { signal, release } = withDeadline(runSignal, stallTimeoutMs * SUMMARY_TIMEOUT_FACTOR);
  const transcript = transcriptOf(pieces, transcriptTokens);
  try {
    const options = { transcript, messages: pieces.older, maxTokens, model, signal, stallTimeoutMs, onSilence };
    const written = await untilAborted(summarizer.summarize(options), signal, SUMMARY_GRACE_MS);
    const { text, usage }: Summary = typeof written === 'string' ? { text: written } : written;
    const spent = usageSchema.safeParse(usage).data;
    if (runSignal.aborted && spent) onAborted?.(model, spent);
    runSignal.throwIfAborted();
    return { text: text.trim(), usage: spent };
  } catch {
    runSignal.throwIfAborted();
    return undefined;
  } finally {
    release();
  }
}

/** A loop with no project knows of files only through its tools that stream one. */
function streamedFiles(history: readonly Message[], tools: ToolSpec[]): string[] {
  const fields = new Map(tools.map(({ name, streamsFile }) => [name, streamsFile?.path]));
  const parts = history.flatMap((message): Message['content'][number][] => message.content);
  const succeeded = new Set(parts.flatMap((part) => ('output' in part && !part.isError ? part.callId : [])));
  return parts
    .map((part) => 'input' in part && succeeded.has(part.callId) && part.input[fields.get(part.name) ?? ''])
    .filter((path) => typeof path === 'string');
}
