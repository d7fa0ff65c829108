import { z } from 'zod';
import { checkInput } from '../protocol/errors.js';
import type { Usage } from '../protocol/usage.js';
import type { Gate, GateContext, GateDecision, Spend } from './gate.js';

const ALLOW: GateDecision = { allow: true };
const spends = (action: string): boolean => action === 'run' || action === 'model_call';
const costs = (action: string): boolean => spends(action) || ['open_preview', 'build', 'publish'].includes(action);

export interface CreditGateOptions {
  /** The balance now, in any unit. The host keeps it. */
  balance(context: GateContext): number | Promise<number>;
  /** Debits one model call. The run waits for it, so the next look at the balance counts that call. */
  charge?(spend: Spend): unknown;
  /** The balance must be above this. Default 0. */
  minimum?: number;
}

/** Blocks with `no_credit`, before a run, each model call, a preview's start, a build and a publish, once the balance has run out. */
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

export interface Budget {
  usd?: number;
  /** Input and output together. */
  tokens?: number;
}

const budgetSchema = z
  .strictObject({ usd: z.number().min(0).optional(), tokens: z.number().min(0).optional() })
  .optional();

/** Blocks with `over_budget` once a run or its project has spent this much. The call that crosses the line still ends. */
export function budgetGate(budgets: { run?: Budget; project?: Budget }): Gate {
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
    return `This ${scope} has a budget in dollars, but has used a model with no price. State the model's price.`;
  return (spent.costUsd ?? 0) >= usd ? `This ${scope} has used its budget of $${usd}.` : undefined;
}

/** The names that are allowed. A list that is left out allows all. */
export interface Entitlements {
  models?: readonly string[];
  projectTypes?: readonly string[];
  tools?: readonly string[];
}

const names = z.array(z.string()).optional();
const entitlementsSchema = z.strictObject({ models: names, projectTypes: names, tools: names });

/** Blocks a run with `not_entitled` for its model or its project's type, and takes other models and tools away. */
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
