export type { EvalBudget } from './budget.js';
export { type EvalCase, parseCases } from './cases.js';
export { evaluate } from './evaluate.js';
export type { EvalProgress, EvaluateOptions } from './options.js';
export { reportPage } from './report-page.js';
export { type EvalResult, type EvalRow, parseRow } from './results.js';
export { describeRow, describeTotal } from './wording.js';
