export type { EvalBudget } from './budget.js';
export { type EvalCase, type EvalTask, parseCases } from './cases.js';
export { evaluate } from './evaluate.js';
export type { EvalProgress, EvaluateOptions } from './options.js';
export { reportPage } from './report-page.js';
export {
  type EvalResult,
  type EvalRow,
  type EvalSpend,
  type ModelTotal,
  parseRow,
  type TaskResult,
} from './results.js';
export { describeRow, describeTotal } from './wording.js';
