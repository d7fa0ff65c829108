export type { TraceRunsOptions } from './options.js';
export { traceRuns } from './trace-runs.js';
