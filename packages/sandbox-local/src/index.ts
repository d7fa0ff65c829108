export { checkBubblewrap, type LocalSandboxOptions, localSandbox } from './local-sandbox.js';
