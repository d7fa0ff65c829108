import { untilAborted, withDeadline } from '../async/abort.js';
import { type BlockCode, BuildloopError, isBlockCode } from '../protocol/errors.js';
import type { Actor, EventOf, Purpose } from '../protocol/events.js';
import type { Usage } from '../protocol/usage.js';

/** A gate that has not answered by then blocks. */
const GATE_TIMEOUT_MS = 30_000;

/** What a gate is asked about. Later releases add actions, so allow those that you do not know. */
export type GateAction =
  /** Before any sandbox or model is touched, and again whenever the run resumes. A denial blocks the run. */
  | { action: 'run'; projectType: string; model: string }
  /** Before a preview is started, or a production build or a check is made, outside a run. A denial is thrown. */
  | { action: 'open_preview' | 'build'; projectType: string }
  /** Before a publish or a rollback, with the slug that the site is to have. A denial is thrown. */
  | { action: 'publish'; projectType: string; slug: string }
  /** Before each model call. A denial blocks the run. */
  | { action: 'model_call'; model: string; purpose: Exclude<Purpose, 'lost'> }
  /** At the start, for each other model. A denial keeps routing and failover off it. */
  | { action: 'use_model'; model: string }
  /** At the start, for each tool. A denial takes it away. */
  | { action: 'use_tool'; tool: string };

export interface GateContext {
  projectId: string;
  /** Outside a run it is the latest one's, or empty if there has been none. */
  runId: string;
  /** Whoever was passed to the command, or else to the latest `send()`. */
  actor?: Actor;
  /** What has been spent so far. The project's includes the run's. */
  usage: { run: Usage; project: Usage };
}

export type GateDecision = { allow: true } | { allow: false; reason: string; code?: BlockCode };

/** Decides whether a run may go on. One that throws, or gives anything but `{ allow: true }`, denies. */
export interface Gate {
  check(request: GateAction & GateContext): GateDecision | Promise<GateDecision>;
  /**
   * Is told of each model call when it is stored. The run's next call and its end wait for it. If it throws, or its process
   * dies, it is told again, and the project makes no call until it succeeds. So charge each `usageId` only once.
   */
  charge?(spend: Spend): unknown;
}

/** A `usage` entry, with its project. */
export type Spend = EventOf<'usage'> & { projectId: string };

/** Tells some gates of one call, even after an abort. Gives those that did not take it. */
export async function chargeAll(
  gates: readonly Gate[],
  spend: Spend,
  onError: (error: unknown) => void,
): Promise<Gate[]> {
  const { signal, release } = withDeadline(new AbortController().signal, GATE_TIMEOUT_MS);
  const outcomes = await Promise.allSettled(
    gates.map(async (gate) => untilAborted(gate.charge?.(structuredClone(spend)), signal)),
  );
  release();
  for (const outcome of outcomes) if (outcome.status === 'rejected') onError(outcome.reason);
  return gates.filter((_, index) => outcomes[index]?.status === 'rejected');
}

/** Its cause may be about the host's own systems, so only the host is told that. */
export function gateFailure(): BuildloopError {
  return new BuildloopError('blocked', 'That was stopped because a check on it could not be made. Try again.');
}

/** Asks gates in order. Gives the first denial, and throws one for a gate that fails, since that is no decision. */
export async function denialOf(
  gates: readonly Gate[],
  request: GateAction & GateContext,
  { signal: parent, onError }: { signal: AbortSignal; onError(error: unknown): void },
): Promise<BuildloopError | undefined> {
  for (const gate of gates) {
    const { signal, release } = withDeadline(parent, GATE_TIMEOUT_MS);
    try {
      const decision = await untilAborted(gate.check(structuredClone(request)), signal);
      if (decision?.allow === true) continue;
      if (typeof decision?.reason !== 'string')
        throw new TypeError('A gate must give { allow: true } or { allow: false, reason }.');
      return new BuildloopError(isBlockCode(decision.code) ? decision.code : 'blocked', decision.reason);
    } catch (error) {
      parent.throwIfAborted();
      onError(error);
      throw gateFailure();
    } finally {
      release();
    }
  }
  return undefined;
}
