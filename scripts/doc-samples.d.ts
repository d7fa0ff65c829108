// The names that a sample in the Markdown may use without defining them. `check-docs.mjs` gives them to each sample.
declare const builder: import('@buildloop/core').Orchestrator;
declare const models: import('@buildloop/core').Models;
declare const sandbox: import('@buildloop/core').SandboxProvider;
declare const authorize: import('@buildloop/server').Authorize;
declare const projectId: string;
