import { untilAborted, withDeadline } from '../async/abort.js';
import { type BlockCode, BuildloopError, isBlockCode } from '../protocol/errors.js';
import type { Actor, EventOf, Purpose } from '../protocol/events.js';
import type { Usage } from '../protocol/usage.js';

/** A gate that has not answered by then blocks. */
const GATE_TIMEOUT_MS = 30_000;

/**
 * The action that a gate must allow or deny. Future releases may add actions, so allow any action that you do not
 * recognize.
 */
export type GateAction =
  | {
      /** A run is about to use a sandbox or a model, or is resuming. A denial blocks the run. */
      action: 'run';
      /** The name of the project's type. */
      projectType: string;
      /** The id of the run's model. */
      model: string;
    }
  | {
      /** A preview, a production build or a check is about to start outside a run. A denial is thrown. */
      action: 'open_preview' | 'build';
      /** The name of the project's type. */
      projectType: string;
    }
  | {
      /** A publish or a rollback is about to start. A denial is thrown. */
      action: 'publish';
      /** The name of the project's type. */
      projectType: string;
      /** The slug that the site will have. */
      slug: string;
    }
  | {
      /** The engine is about to call a model. A denial blocks the run. */
      action: 'model_call';
      /** The id of the model to be called. */
      model: string;
      /** What the model call is for. */
      purpose: Exclude<Purpose, 'lost'>;
    }
  | {
      /** Checked for each other model at the start of a run. A denial stops the run from switching to that model. */
      action: 'use_model';
      /** The id of the model. */
      model: string;
    }
  | {
      /** Checked for each tool at the start of a run. A denial removes the tool from the run. */
      action: 'use_tool';
      /** The name of the tool. */
      tool: string;
    };

/** The details that a gate receives with every action. */
export interface GateContext {
  /** The project's id. */
  projectId: string;
  /** The run's id. Outside a run, this is the id of the latest run, or an empty string if there has been no run. */
  runId: string;
  /** The actor that was passed to the command, or else the actor of the project's latest run. */
  actor?: Actor;
  /** The tokens and cost so far, for the run and for the project. The project's usage includes the run's usage. */
  usage: { run: Usage; project: Usage };
}

/** A gate's decision about one action. */
export type GateDecision =
  | {
      /** Allows the action. */
      allow: true;
    }
  | {
      /** Denies the action. */
      allow: false;
      /** The reason for the denial. The user sees it as the error's message. */
      reason: string;
      /**
       * The error code of the denial.
       *
       * @defaultValue `'blocked'`
       */
      code?: BlockCode;
    };

/** Allows or denies work that costs money, such as runs, model calls and builds. */
export interface Gate {
  /**
   * Returns the decision for an action. If the method throws, takes more than 30 seconds or returns anything except
   * `{ allow: true }`, the work does not go ahead.
   */
  check(request: GateAction & GateContext): GateDecision | Promise<GateDecision>;
  /**
   * Called with each model call after its usage is stored. The engine waits for `charge` before the next model call and
   * before the run ends. If `charge` throws or the process dies, the engine calls `charge` again, and the project makes
   * no model call until it succeeds. Charge each `usageId` only once.
   */
  charge?(spend: Spend): unknown;
}

/** The argument of a gate's `charge`: the `usage` entry of one model call, with the project's id. */
export type Spend = EventOf<'usage'> & {
  /** The id of the project that made the model call. */
  projectId: string;
};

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
  return new BuildloopError(
    'blocked',
    'The request was stopped because the server could not check whether it is allowed. Try again.',
  );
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
        throw new TypeError('A gate must return { allow: true } or { allow: false, reason }.');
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
