import {
  type BuildEvent,
  type EventOf,
  type Evidence,
  type FileChange,
  type FlowResult,
  type ImagePart,
  type Plan,
  type PressedControl,
  publicError,
  type Selection,
  type SkippedFile,
  type SourceLocation,
  type Usage,
  type Verdict,
} from '@buildloop/core';

type Plain = string | number | boolean | null | undefined;

/** Whether a client sees a field, or what it sees in its place. One that holds objects needs a function, such as `only`. */
type Rule<Value, Whole> =
  ([Value] extends [Plain | Plain[]] ? boolean : false) | ((value: Exclude<Value, undefined>, whole: Whole) => Value);

/** Every field needs a rule, so the compiler asks about a new one. Until then it is left out. */
type Rules<Whole> = { [Field in keyof Required<Whole>]: Rule<Whole[Field], Whole> };

function only<Whole extends object>(rules: Rules<Whole>): (whole: Whole) => Whole {
  return (whole) => {
    const shown = Object.entries(whole).flatMap(([field, value]) => {
      const rule = Object.hasOwn(rules, field) && rules[field as keyof Whole];
      return rule && value !== undefined ? [[field, rule === true ? value : rule(value, whole)]] : [];
    });
    return Object.fromEntries(shown);
  };
}

const each =
  <Item extends object>(rules: Rules<Item>) =>
  (items: Item[]) =>
    items.map(only(rules));
const emptied = (): never[] => [];
/** A call's input is the model's, whatever its fields are called. */
const input = (given: Record<string, unknown>) => given;

const actor = only<{ id: string }>({ id: true });
const images = each<ImagePart>({ type: true, mediaType: true, data: true });
const place = { path: true, line: true, column: true } as const;
const selection = only<Selection>({ ...place, tag: true, text: true, page: true, usedAt: each<SourceLocation>(place) });
const prompt = { prompt: true, mode: true, selection, model: true, actor, idempotencyKey: false } as const;
const plan = { planId: true, text: true } as const;
const verdict: Rules<Verdict> = {
  status: true,
  reasons: true,
  warnings: true,
  checkpointId: true,
  thumbnail: true,
  flows: each<FlowResult>({ name: true, status: true }),
  evidence: only<Evidence>({
    checks: true,
    routes: only<Evidence['routes']>({ opened: true, notReached: true }),
    controls: only<Evidence['controls']>({
      pressed: each<PressedControl>({ path: true, label: true, status: true }),
      notPressed: true,
    }),
  }),
};
const usage = only<Usage>({
  ...{ inputTokens: true, outputTokens: true, cacheReadTokens: true, cacheWriteTokens: true },
  ...{ costUsd: true, estimated: true, unpriced: true },
});
const changes = each<FileChange>({
  path: true,
  byApp: true,
  file: (file) => file && only<typeof file>({ hash: true, size: true, mode: true, link: true })(file),
});

/** What a client may see of each event: no provider's metadata, none of the model's history, and no briefing. */
const PUBLIC: { [Type in BuildEvent['type']]: Omit<Rules<EventOf<Type>>, 'type' | 'seq' | 'at'> } = {
  run_started: { runId: true, planId: true, ...prompt },
  message_queued: { messageId: true, delivery: true, ...prompt },
  message_dropped: { messageId: true, reason: true },
  queue_paused: {},
  images_attached: { messageId: true, images },
  user_message: { prompt: true, messageId: true, briefing: false },
  tool_call: {
    callId: true,
    name: true,
    input,
    inputError: true,
    metadata: false,
    providerCallId: false,
    spelledOut: false,
  },
  step_finished: {
    ...{ model: true, finishReason: true, usage, contextWindow: true, prefix: false },
    content: (parts) =>
      parts.map((part) =>
        part.type === 'tool_call' ? { type: part.type, callId: part.callId } : { type: part.type, text: part.text },
      ),
  },
  step_discarded: { model: true, error: publicError },
  tool_result: {
    ...{ callId: true, name: true, output: true, fullOutput: true, images, isError: true, denied: true },
    ...{
      target: true,
      wrote: true,
      errorKey: true,
      shown: false,
      ran: only<{ from: number; to: number }>({ from: true, to: true }),
    },
  },
  model_switched: { from: true, to: true, reason: true },
  context_compacted: { tokensBefore: true, tokensAfter: true, summarized: true, history: emptied },
  question: { questionId: true, callId: true, question: true, options: true, secret: true, expiresAt: true },
  question_answered: { questionId: true, answer: true },
  question_expired: { questionId: true },
  approval_requested: { approvalId: true, callId: true, name: true, input, reason: true, expiresAt: true },
  approval_decided: { approvalId: true, decision: true, reason: true, actor },
  approval_expired: { approvalId: true },
  plan,
  run_parked: {},
  run_resumed: { runId: true, crashed: true },
  calls_released: {},
  usage: { usageId: true, model: true, provider: true, purpose: true, usage, runId: true, actor, chargeable: true },
  usage_charged: { usageId: true },
  charge_failed: { usageId: true },
  research_step: { callId: true, index: true, entries: emptied },
  check_failed: { name: true, output: true, errorKey: true, warned: true },
  app_tried: { name: true, steps: emptied, failedAt: true },
  verdict,
  checkpoint: {
    checkpointId: true,
    reason: true,
    changes,
    skipped: each<SkippedFile>({ path: true, reason: true }),
    revertedTo: true,
    pulled: true,
  },
  // The address may be one that the host put in place of the client's.
  git_synced: { how: true, url: () => '', branch: true, commit: true, tree: true, upTo: true, conflicts: true },
  project_updated: { title: true, metadata: false },
  project_forked: { from: true, unseen: true, history: emptied },
  preview_url: { url: true },
  preview_failed: { message: true, logTail: true },
  preview_stopped: {},
  preview_key_rotated: { url: false },
  preview_errors: { messages: true, page: true },
  preview_recovered: { page: true },
  release_published: {
    ...{ releaseId: true, checkpointId: true, slug: true, createdAt: true, actor, url: false },
    // They are hashes, which only the engine can use.
    ...{ pages: true, server: true },
  },
  release_restored: { releaseId: true, checkpointId: true, actor },
  site_unpublished: {},
  publish_failed: { checkpointId: true, message: true, onLiveData: true },
  // Reading the log is an action of its own.
  site_logs_reported: { log: () => '' },
  abort_requested: { runId: true },
  run_finished: {
    ...{ runId: true, status: true, error: publicError, usage, changedFiles: true },
    ...{ verdict: only(verdict), plan: only<Plan>(plan) },
  },

  text: { delta: true },
  thinking: { delta: true },
  tool_call_start: { callId: true, name: true },
  file_streaming_chunk: { callId: true, path: true, delta: true },
  tool_output: { callId: true, delta: true },
  subagent_progress: { callId: true, index: true, message: true },
  // A sandbox's or a template's own progress names the host's registries, repositories and folders.
  status: {
    phase: true,
    message: (message, { phase }) => (phase === 'installing' ? 'Installing dependencies' : message),
  },
};

/** An event as a client may see it. No entry is left out, so their numbers have no gaps. A proxy's address hides the sandbox's. */
export async function publicEvent(
  event: BuildEvent,
  previewUrl: () => Promise<string | undefined>,
  siteUrl?: (slug: string) => string,
): Promise<BuildEvent> {
  const shown = only({ type: true, seq: true, at: true, ...PUBLIC[event.type] } as Rules<BuildEvent>)(event);
  if (shown.type === 'release_published' && siteUrl) return { ...shown, url: siteUrl(shown.slug) };
  if (shown.type !== 'preview_url' && shown.type !== 'preview_key_rotated') return shown;
  const url = await previewUrl();
  return url ? { ...shown, url } : shown;
}
