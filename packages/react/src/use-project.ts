import { type Client, emptyView, type ProjectSnapshot, type SendRequest } from '@buildloop/core/client';
import { use, useMemo, useSyncExternalStore } from 'react';
import { clientFor, watchProject } from './state/connections.js';
import { type BuilderOptions, SettingsContext } from './state/settings.js';

type Message = Omit<SendRequest, 'projectId' | 'prompt'>;

/**
 * A project's live state and its commands, as returned by `useProject()`. If a command fails, it rejects with a
 * `BuildloopError`.
 */
export interface ProjectHandle extends ProjectSnapshot {
  /** The id of the project. */
  projectId: string;
  /** The underlying client, for all other commands. */
  client: Client;
  /**
   * Sends a prompt. If a run is in progress, the prompt is queued. If a plan is waiting for approval, the prompt
   * revises the plan, unless you set `mode`.
   */
  send(prompt: string, options?: Message): Promise<{ runId: string }>;
  /**
   * Sends a message that the model reads at the next step of the current run. If there is no next step, the message
   * starts a new run.
   */
  steer(prompt: string, options?: Pick<Message, 'images' | 'selection'>): Promise<{ messageId: string }>;
  /** Answers a question from the model, so that the run continues. */
  answer(questionId: string, answer: string): Promise<void>;
  /** Allows or denies a tool call that is waiting for approval, so that the run continues. */
  decide(approvalId: string, decision: 'allow' | 'deny', reason?: string): Promise<void>;
  /** Approves a plan, and starts a run that builds it. */
  approvePlan(planId: string): Promise<{ runId: string }>;
  /** Aborts the run in progress. Resolves with `false` if there is no such run. */
  abort(): Promise<boolean>;
  /** Loads the project's earlier runs into `messages`. Call this when `hasEarlier` is set. */
  loadEarlier(): Promise<void>;
}

const ON_A_SERVER: ProjectSnapshot = { ...emptyView(), connection: 'connecting' };

/**
 * Returns a project's live state and its commands, and re-renders the component when the state changes. The project
 * does not have to exist yet. All hooks and components for the same project share one connection.
 *
 * @param id The id of the project. Inside a `BuilderProvider`, the default is the provider's `projectId`.
 *
 * @example
 * ```tsx
 * import { useProject } from '@buildloop/react';
 *
 * export function DarkButton() {
 *   const { run, send } = useProject('habits', { url: '/vibe' });
 *   const isBusy = run?.status === 'running';
 *   return <button disabled={isBusy} onClick={() => send('Add a dark theme')}>Go dark</button>;
 * }
 * ```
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
