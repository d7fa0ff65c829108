import { BuildloopError, type ModelProvider } from '@buildloop/core';
import { type EvalSpend, sumOf } from './results.js';

/**
 * A spending limit for the models that build and the judge together. The limit is checked before each model call, so
 * the last call can exceed it.
 */
export interface EvalBudget {
  /** The maximum cost in US dollars. Every model, including the judge, must have a known price. */
  usd?: number;
  /** The maximum number of tokens, counting both input and output. */
  tokens?: number;
}

/** Counts what is spent against a budget. */
export class Purse {
  private readonly budget: EvalBudget;
  private spent = sumOf([]);

  constructor(budget: EvalBudget, models: ModelProvider[]) {
    const sample = { inputTokens: 1, outputTokens: 1, cacheReadTokens: 0, cacheWriteTokens: 0 };
    const unpriced = budget.usd !== undefined && models.find((model) => model.costOf?.(sample) === undefined);
    if (unpriced) {
      throw new BuildloopError(
        'invalid_input',
        `A budget in dollars cannot be enforced, because ${unpriced.id} has no known price. Set the model's price, or set a budget in tokens.`,
      );
    }
    this.budget = budget;
  }

  add(spend: EvalSpend): void {
    this.spent = sumOf([this.spent, spend]);
  }

  /** Why no more may be spent, if that is so. `pending` has been spent and is yet to be added. */
  refusal(...pending: EvalSpend[]): string | undefined {
    const { usd, tokens } = this.budget;
    const { inputTokens, outputTokens, costUsd } = sumOf([this.spent, ...pending]);
    if (tokens !== undefined && inputTokens + outputTokens >= tokens) return `The budget of ${tokens} tokens is spent.`;
    if (usd === undefined) return undefined;
    if (costUsd === null) return 'A model call had no price, so the budget in dollars cannot be enforced.';
    return costUsd >= usd ? `The budget of $${usd} is spent.` : undefined;
  }
}
