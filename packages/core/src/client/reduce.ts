import { opensDraft } from '../protocol/draft.js';
import type { BuildEvent } from '../protocol/events.js';
import type { Recap } from '../protocol/projects.js';
import { titleFromPrompt } from '../protocol/title.js';
import { addUsage, noUsage } from '../protocol/usage.js';
import { reduceMessages, reduceQueued } from './reduce-messages.js';
import type { ProjectView } from './view.js';

/**
 * Returns the view of a project that has no entries. Use it as the initial value for `reduce()`.
 *
 * @example
 * ```ts
 * import { emptyView, reduce } from '@buildloop/core/client';
 *
 * const entries = await builder.projects.history(projectId);
 * const view = entries.reduce(reduce, emptyView());
 * ```
 */
export function emptyView(): ProjectView {
  return {
    seq: 0,
    messages: [],
    preview: { status: 'none', errors: [] },
    questions: [],
    approvals: [],
    queued: [],
    spend: { run: noUsage(), project: noUsage() },
  };
}

/** The view as a recap leaves it, with no messages. The next entry starts a run. */
export function viewAfter({ seq, entries, usage }: Recap): ProjectView {
  const { run: _first, ...view } = entries.reduce(reduce, emptyView());
  return { ...view, seq, messages: [], spend: { run: noUsage(), project: usage } };
}

/**
 * Applies one event to a project's view, and returns the new view. The function does not modify its arguments, and
 * ignores an entry that the view already includes.
 *
 * @example
 * ```ts
 * import { createClient, emptyView, reduce } from '@buildloop/core/client';
 *
 * let view = emptyView();
 * for await (const event of createClient({ url: '/vibe' }).events(projectId)) {
 *   view = reduce(view, event);
 *   console.log(view.run?.status);
 * }
 * ```
 */
export function reduce(view: ProjectView, event: BuildEvent): ProjectView {
  if ('seq' in event && event.seq <= view.seq) return view;
  const { activity: _activity, file: _file, ...lasting } = view;
  if (event.type === 'run_started') delete lasting.plan;
  return {
    ...('seq' in event && opensDraft(event) ? lasting : view),
    ...('seq' in event && { seq: event.seq }),
    messages: reduceMessages(view, event),
    queued: reduceQueued(view.queued, event),
    ...changesBy(view, event),
  };
}

function changesBy(view: ProjectView, event: BuildEvent): Partial<ProjectView> | undefined {
  const { preview, spend, questions, approvals, context, site } = view;
  const withoutErrors = preview.errors.length > 0 ? { ...preview, errors: [] } : preview;
  const { failure: _failure, ...unfailed } = preview;
  switch (event.type) {
    case 'run_started':
      return {
        run: { id: event.runId, mode: event.mode ?? 'build', status: 'running', changedFiles: [] },
        spend: { ...spend, run: noUsage() },
        title: view.title ?? titleFromPrompt(event.prompt),
      };
    case 'project_updated':
      return event.title === undefined ? undefined : { title: event.title };
    case 'abort_requested':
      return view.run?.id === event.runId ? { run: { ...view.run, isStopping: true } } : undefined;
    case 'run_finished': {
      const { runId: id, status, error, changedFiles } = event;
      return {
        run: { id, mode: view.run?.mode ?? 'build', status, changedFiles, ...(error && { error }) },
        questions: [],
        approvals: [],
      };
    }
    case 'status':
      return { activity: { phase: event.phase, message: event.message } };
    case 'file_streaming_chunk': {
      const { callId, path, delta } = event;
      return { file: { callId, path, content: (view.file?.callId === callId ? view.file.content : '') + delta } };
    }
    case 'question': {
      const { type: _type, seq: _seq, at: _at, callId: _callId, ...question } = event;
      return asking(view, { questions: [...questions, question] });
    }
    case 'question_answered':
    case 'question_expired':
      return asking(view, { questions: questions.filter(({ questionId }) => questionId !== event.questionId) });
    case 'approval_requested': {
      const { type: _type, seq: _seq, at: _at, ...approval } = event;
      return asking(view, { approvals: [...approvals, approval] });
    }
    case 'approval_decided':
    case 'approval_expired':
      return asking(view, { approvals: approvals.filter(({ approvalId }) => approvalId !== event.approvalId) });
    case 'plan':
      return { plan: { planId: event.planId, text: event.text } };
    case 'step_finished': {
      const { usage, contextWindow: window } = event;
      return usage && window ? { context: { tokens: usage.inputTokens + usage.outputTokens, window } } : undefined;
    }
    case 'context_compacted':
      return context && { context: { ...context, tokens: event.tokensAfter } };
    case 'usage':
      return { spend: { run: addUsage(spend.run, event.usage), project: addUsage(spend.project, event.usage) } };
    case 'verdict': {
      const { type: _type, seq: _seq, at: _at, ...verdict } = event;
      return { verdict };
    }
    case 'checkpoint':
      return { checkpointId: event.checkpointId, preview: withoutErrors };
    case 'user_message':
      return event.prompt === undefined || event.messageId ? undefined : { preview: withoutErrors };
    case 'preview_url':
      return { preview: { ...unfailed, status: 'running', url: event.url } };
    case 'preview_key_rotated':
      return event.url && preview.url ? { preview: { ...preview, url: event.url } } : undefined;
    case 'preview_stopped':
      return { preview: { ...unfailed, status: 'stopped' } };
    case 'preview_failed':
      return { preview: { ...preview, status: 'failed', failure: { message: event.message, logTail: event.logTail } } };
    case 'preview_errors':
      return { preview: { ...preview, errors: [...preview.errors, ...event.messages] } };
    case 'release_published': {
      const { slug, url, releaseId, checkpointId } = event;
      return { site: { slug, ...(url && { url }), live: { releaseId, checkpointId } } };
    }
    case 'release_restored':
      return site && { site: { ...site, live: { releaseId: event.releaseId, checkpointId: event.checkpointId } } };
    case 'site_unpublished':
      return site && { site: { slug: site.slug, ...(site.url && { url: site.url }) } };
    default:
      return undefined;
  }
}

function asking(view: ProjectView, open: Partial<Pick<ProjectView, 'questions' | 'approvals'>>): Partial<ProjectView> {
  const { run, questions, approvals } = { ...view, ...open };
  const status = questions.length + approvals.length > 0 ? 'waiting' : 'running';
  return { ...open, ...(run && { run: { ...run, status } }) };
}
