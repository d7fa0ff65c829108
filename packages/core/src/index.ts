// Each name here must keep working in every later release, so each is listed and none comes through `export *`.

export type { AppBrowser } from './checks/app-browser.js';
export type { ListOptions } from './commands/catalog.js';
export type { ProjectCommands } from './commands/projects.js';
export type { RunHandle } from './commands/readers.js';
export type { SendOptions } from './commands/send.js';
export { configFromEnv } from './context/config-from-env.js';
export { type ContextFitter, ContextManager, type ContextManagerOptions } from './context/context-manager.js';
export type { Summarizer } from './context/summarizer.js';
export { ActorLimits, type ActorLimitsOptions } from './gates/actor-limits.js';
export { type Authorization, authorizedActor } from './gates/authorize.js';
export type { Gate, GateContext, Spend } from './gates/gate.js';
export {
  budgetGate,
  type CreditGateOptions,
  creditGate,
  type Entitlements,
  entitlementGate,
} from './gates/ready-made.js';
export type { PreviewLocation } from './live/preview-link.js';
export type { JournalState } from './log/journal.js';
export type { Answer } from './log/waits.js';
export { AgentLoop } from './loop/agent-loop.js';
export type { Loop, LoopResult, LoopRun, LoopRunOptions, LoopSettings, RetryOptions } from './loop/loop.js';
export { memoryBus } from './memory/bus.js';
export { memoryQueue } from './memory/queue.js';
export { memoryStore } from './memory/store.js';
export { redact } from './model/redact.js';
export type { OrchestratorOptions } from './orchestrator/options.js';
export { Orchestrator } from './orchestrator/orchestrator.js';
export type {
  AppAccess,
  AppAddress,
  Device,
  Flaw,
  PageError,
  PageReport,
  PressReport,
  Rendering,
  Replay,
  ReplayOptions,
} from './ports/app-browser.js';
export type { AppCheck } from './ports/app-check.js';
export type { BusMessage, EventBus } from './ports/bus.js';
export type { DatabaseProvider, DatabaseSession } from './ports/database.js';
export type { ModelPart, ModelProvider, ModelRequest, Models, ToolEffects, ToolSpec } from './ports/model.js';
export type { RunQueue } from './ports/queue.js';
export type {
  ConnectOptions,
  CreateSandboxOptions,
  FileInfo,
  FileRead,
  PreviewAddress,
  ProjectFile,
  ProjectLink,
  Sandbox,
  SandboxProcess,
  SandboxProvider,
  ScanOptions,
  SpawnOptions,
  Template,
} from './ports/sandbox.js';
export type {
  AppendOptions,
  Lease,
  ProjectRecord,
  ReadRange,
  RecentRange,
  Snapshot,
  Store,
  StoredBlob,
} from './ports/store.js';
export type { Workspace } from './ports/workspace.js';
export { BuildloopError, type ErrorCode, type ErrorInfo, type FailureReason } from './protocol/errors.js';
export { eventSchema, usageSchema, verdictSchema } from './protocol/event-schema.js';
export type {
  Actor,
  BuildEvent,
  Delta,
  Entry,
  EntryBody,
  EventOf,
  FileChange,
  FileVersion,
  FinishReason,
  Mode,
  Phase,
  Plan,
  Run,
  RunResult,
  RunStatus,
  ShownFile,
  SkippedFile,
} from './protocol/events.js';
export type {
  AssistantMessage,
  ImageInput,
  ImagePart,
  Message,
  ProviderMetadata,
  TextPart,
  ToolCall,
  ToolResult,
  UserMessage,
} from './protocol/messages.js';
export type {
  Checkpoint,
  CopyOptions,
  FileDiff,
  GivenFile,
  Project,
  ProjectDetails,
  ProjectQuery,
  Published,
  Pulled,
  Pushed,
  Recap,
  Release,
  Reverted,
  RevertPreview,
  Rows,
  SiteLogLine,
} from './protocol/projects.js';
export { httpStatusOf, publicError } from './protocol/public-error.js';
export { type Selection, type SourceLocation, selectionSchema } from './protocol/selection.js';
export { titleFromPrompt } from './protocol/title.js';
export type { Usage } from './protocol/usage.js';
export type { Evidence, FlowResult, FlowStep, PressedControl, Verdict } from './protocol/verdict.js';
export type { Instructions } from './run/brief.js';
export type { ToolPolicy } from './run/tool-policy.js';
export type { SecretSink, SecretSource } from './secrets/project-secrets.js';
export type { Site, SiteContent, SiteFile } from './sites/sites.js';
export { defineProjectType, type ProjectTypeDefinition } from './stacks/define-project-type.js';
export { mobileProject } from './stacks/expo/mobile-project.js';
export type { ProjectType } from './stacks/project-type.js';
export { loadTemplate } from './stacks/project-types.js';
export { backendTools } from './stacks/vite/backend/tools.js';
export { webProject } from './stacks/vite/web-project.js';
export type { LoadTemplateOptions } from './templates/git-template.js';
export type { TemplateSource } from './templates/source.js';
export { askUser } from './tools/builtin/ask-user.js';
export { builtinTools } from './tools/builtin/index.js';
export { requestSecret } from './tools/builtin/request-secret.js';
export { spawnSubagent } from './tools/builtin/spawn-subagent.js';
export type { InputSchema } from './tools/coerce-input.js';
export {
  type Access,
  defineProjectTool,
  defineTool,
  type ResearchTask,
  type Tool,
  type ToolContext,
  type ToolDefinition,
} from './tools/define-tool.js';
export { ToolRegistry, type ToolRegistryOptions, type ToolSet } from './tools/tool-registry.js';
export { withImages } from './tools/with-images.js';
