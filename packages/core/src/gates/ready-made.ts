import { z } from 'zod';
import { checkInput } from '../protocol/errors.js';
import type { Usage } from '../protocol/usage.js';
import type { Gate, GateContext, GateDecision, Spend } from './gate.js';

const ALLOW: GateDecision = { allow: true };
const spends = (action: string): boolean => action === 'run' || action === 'model_call';
const costs = (action: string): boolean => spends(action) || ['open_preview', 'build', 'publish'].includes(action);

/** Options for `creditGate()`. */
export interface CreditGateOptions {
  /** Returns the current balance, in any unit. Your code stores the balance. */
  balance(context: GateContext): number | Promise<number>;
  /**
   * Debits the cost of one model call. The engine waits for `charge` before the next model call, so the next `balance`
   * call sees the debit. The engine may repeat a call, so charge each `usageId` only once.
   */
  charge?(spend: Spend): unknown;
  /**
   * Work is allowed only while the balance is greater than this value.
   *
   * @defaultValue `0`
   */
  minimum?: number;
}

/**
 * Creates a gate that denies work with `no_credit` once a balance has run out. The gate checks the balance before a
 * run, each model call, the start of a preview, a build and a publish.
 *
 * @example
 * ```ts
 * import { creditGate, Orchestrator } from '@buildloop/core';
 *
 * const charges = new Map<string, number>();
 * const gate = creditGate({
 *   balance: () => [...charges.values()].reduce((left, usd) => left - usd, 5),
 *   charge: ({ usageId, usage }) => charges.set(usageId, usage.costUsd ?? 0),
 * });
 * const builder = new Orchestrator({ models, sandbox, gates: [gate] });
 * ```
 */
export function creditGate(options: CreditGateOptions): Gate {
  const schema = z.strictObject({
    balance: z.function(),
    charge: z.function().optional(),
    minimum: z.number().optional(),
  });
  checkInput('creditGate()', schema, options);
  const { minimum = 0 } = options;
  return {
    charge: (spend) => options.charge?.(spend),
    async check(request) {
      if (!costs(request.action) || (await options.balance(request)) > minimum) return ALLOW;
      return {
        allow: false,
        code: 'no_credit',
        reason: 'There is no credit left. Add some, and try again.',
      };
    },
  };
}

/** A spending limit for `budgetGate()`. If you set both fields, reaching either limit blocks the run. */
export interface Budget {
  /** The limit in US dollars. With this limit, a run is also blocked after it calls a model that has no known price. */
  usd?: number;
  /** The limit on input and output tokens combined. */
  tokens?: number;
}

const budgetSchema = z
  .strictObject({ usd: z.number().min(0).optional(), tokens: z.number().min(0).optional() })
  .optional();

/**
 * Creates a gate that blocks a run with `over_budget` once the run or its project has spent its budget. The model call
 * that crosses the limit still finishes.
 *
 * @example
 * ```ts
 * import { budgetGate, Orchestrator } from '@buildloop/core';
 *
 * const gate = budgetGate({ run: { usd: 2 }, project: { tokens: 20_000_000 } });
 * const builder = new Orchestrator({ models, sandbox, gates: [gate] });
 * ```
 */
export function budgetGate(budgets: {
  /**
   * The budget for each run.
   *
   * @defaultValue No limit
   */
  run?: Budget;
  /**
   * The budget for each project, across all of its runs.
   *
   * @defaultValue No limit
   */
  project?: Budget;
}): Gate {
  checkInput('budgetGate()', z.strictObject({ run: budgetSchema, project: budgetSchema }), budgets);
  return {
    check({ action, usage }) {
      // An earlier run's unpriced call can never be priced, so it must not block the project for good.
      const reason =
        spends(action) &&
        (overrun('run', usage.run, budgets.run) ??
          overrun('project', { ...usage.project, unpriced: usage.run.unpriced }, budgets.project));
      return reason ? { allow: false, code: 'over_budget', reason } : ALLOW;
    },
  };
}

function overrun(scope: string, spent: Usage, { usd, tokens }: Budget = {}): string | undefined {
  const spentTokens = spent.inputTokens + spent.outputTokens;
  if (tokens !== undefined && spentTokens >= tokens) return `This ${scope} has used its budget of ${tokens} tokens.`;
  if (usd === undefined) return undefined;
  if (spent.unpriced)
    return `This ${scope} has a budget in dollars, but has used a model with no price. Set the model's price in its options.`;
  return (spent.costUsd ?? 0) >= usd ? `This ${scope} has used its budget of $${usd}.` : undefined;
}

/** The models, project types and tools that `entitlementGate()` allows. */
export interface Entitlements {
  /**
   * The ids of the allowed models.
   *
   * @defaultValue All models
   */
  models?: readonly string[];
  /**
   * The names of the allowed project types.
   *
   * @defaultValue All project types
   */
  projectTypes?: readonly string[];
  /**
   * The names of the allowed tools.
   *
   * @defaultValue All tools
   */
  tools?: readonly string[];
}

const names = z.array(z.string()).optional();
const entitlementsSchema = z.strictObject({ models: names, projectTypes: names, tools: names });

/**
 * Creates a gate that restricts models, project types and tools. If a run's model or project type is not allowed, the
 * run is blocked with `not_entitled`. Other models and tools that are not allowed are removed from the run. Pass fixed
 * entitlements, or a function that returns them for each request.
 *
 * @example
 * ```ts
 * import { entitlementGate, Orchestrator } from '@buildloop/core';
 *
 * const gate = entitlementGate(({ actor }) => (actor?.id === 'admin' ? {} : { projectTypes: ['web'] }));
 * const builder = new Orchestrator({ models, sandbox, gates: [gate] });
 * ```
 */
export function entitlementGate(
  source: Entitlements | ((context: GateContext) => Entitlements | Promise<Entitlements>),
): Gate {
  if (typeof source !== 'function') checkInput('entitlementGate()', entitlementsSchema, source);
  return {
    async check(request) {
      if (request.action === 'model_call') return ALLOW;
      const given = typeof source === 'function' ? await source(request) : source;
      const { models, projectTypes, tools } = checkInput('entitlementGate()', entitlementsSchema, given);
      const lacks = (what: string, name: string, allowed?: string[]): string | false =>
        allowed?.includes(name) === false && `Your plan does not include the ${what} "${name}".`;
      const reason =
        ('projectType' in request && lacks('project type', request.projectType, projectTypes)) ||
        ('model' in request && lacks('model', request.model, models)) ||
        ('tool' in request && lacks('tool', request.tool, tools));
      return reason ? { allow: false, code: 'not_entitled', reason } : ALLOW;
    },
  };
}
