// The names that a sample in the Markdown or in an `@example` may use without defining them.
declare const builder: import('@buildloop/core').Orchestrator;
declare const models: import('@buildloop/core').Models;
declare const sandbox: import('@buildloop/core').SandboxProvider;
declare const authorize: import('@buildloop/server').Authorize;
declare const projectId: string;
