export { buildE2bTemplate } from './build-e2b-template.js';
export { e2bSandbox } from './e2b-sandbox.js';
export type { E2bSandboxOptions } from './options.js';
