export { busConformance } from './bus-conformance.js';
export { type DatabaseConformanceOptions, databaseConformance } from './database-conformance.js';
export { type CommandHandler, type MemorySandboxOptions, memorySandbox } from './memory-sandbox.js';
export type { MessagingConformanceOptions } from './messaging-conformance.js';
export { queueConformance } from './queue-conformance.js';
export { type SandboxConformanceOptions, sandboxConformance } from './sandbox-conformance.js';
export {
  type ScriptedCall,
  type ScriptedModel,
  type ScriptedModelOptions,
  type ScriptedReply,
  type ScriptedStep,
  scriptedModel,
} from './scripted-model.js';
export { type ConformanceCase, storeConformance } from './store-conformance.js';
