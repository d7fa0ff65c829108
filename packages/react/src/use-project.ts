import { type Client, emptyView, type ProjectSnapshot, type SendRequest } from '@buildloop/core/client';
import { use, useMemo, useSyncExternalStore } from 'react';
import { clientFor, watchProject } from './state/connections.js';
import { type BuilderOptions, SettingsContext } from './state/settings.js';

type Message = Omit<SendRequest, 'projectId' | 'prompt'>;

/** A project's live view, and its commands. Each command rejects with a `BuildloopError`. */
export interface ProjectHandle extends ProjectSnapshot {
  projectId: string;
  /** For all other commands. */
  client: Client;
  /** During a run, the prompt waits its turn. A reply to a waiting plan revises the plan, unless `mode` says otherwise. */
  send(prompt: string, options?: Message): Promise<{ runId: string }>;
  steer(prompt: string, options?: Pick<Message, 'images' | 'selection'>): Promise<{ messageId: string }>;
  answer(questionId: string, answer: string): Promise<void>;
  decide(approvalId: string, decision: 'allow' | 'deny', reason?: string): Promise<void>;
  approvePlan(planId: string): Promise<{ runId: string }>;
  abort(): Promise<boolean>;
  /** While `hasEarlier` is set, puts the earlier runs in `messages`. */
  loadEarlier(): Promise<void>;
}

const ON_A_SERVER: ProjectSnapshot = { ...emptyView(), connection: 'connecting' };

/**
 * Follows a project, which need not exist yet. All hooks and components on one project share one connection.
 *
 * @example
 * const { messages, preview, send } = useProject('habits', { url: '/vibe' });
 */
export function useProject(id?: string, options: Pick<BuilderOptions, 'url' | 'client'> = {}): ProjectHandle {
  const inherited = use(SettingsContext);
  const client = clientFor(options, inherited?.client);
  const projectId = id ?? inherited?.projectId;
  if (!projectId) throw new Error('useProject() needs a project id, or a BuilderProvider that has one.');
  const { store } = useMemo(() => watchProject(client, projectId), [client, projectId]);
  const view = useSyncExternalStore(store.subscribe, store.getSnapshot, () => ON_A_SERVER);
  const commands = useMemo(
    (): Omit<ProjectHandle, keyof ProjectSnapshot> => ({
      projectId,
      client,
      send: (prompt, { mode = 'auto', ...more } = {}) => client.send({ projectId, prompt, mode, queue: true, ...more }),
      steer: (prompt, more) => client.steer({ projectId, prompt, ...more }),
      answer: (questionId, answer) => client.answer({ projectId, questionId, answer }),
      decide: (approvalId, decision, reason) => client.decide({ projectId, approvalId, decision, reason }),
      approvePlan: (planId) => client.approvePlan({ projectId, planId }),
      abort: () => client.abort(projectId),
      loadEarlier: store.loadEarlier,
    }),
    [client, projectId, store],
  );
  return useMemo(() => ({ ...view, ...commands }), [view, commands]);
}
