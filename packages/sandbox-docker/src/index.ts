export { dockerSandbox } from './docker-sandbox.js';
export type { DockerLimits, DockerSandboxOptions } from './options.js';
