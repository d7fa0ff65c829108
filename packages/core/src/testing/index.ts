export { busConformance } from './bus-conformance.js';
export { databaseConformance } from './database-conformance.js';
export { type CommandHandler, type MemorySandboxOptions, memorySandbox } from './memory-sandbox.js';
export { queueConformance } from './queue-conformance.js';
export { sandboxConformance } from './sandbox-conformance.js';
export {
  type ScriptedCall,
  type ScriptedModel,
  type ScriptedModelOptions,
  type ScriptedReply,
  type ScriptedStep,
  scriptedModel,
} from './scripted-model.js';
export { storeConformance } from './store-conformance.js';
