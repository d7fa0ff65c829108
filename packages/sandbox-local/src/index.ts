export { type LocalSandboxOptions, localSandbox } from './local-sandbox.js';
export { checkBubblewrap } from './processes/bubblewrap.js';
