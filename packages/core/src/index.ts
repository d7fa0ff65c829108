// Each name here must keep working in every later release, so each is listed and none comes through `export *`.

export type { AppBrowser } from './checks/app-browser.js';
export type { OnBehalfOf } from './commands/admission.js';
export type { ListOptions } from './commands/catalog.js';
export type { CheckpointCommands } from './commands/checkpoints.js';
export type { DataCommands } from './commands/data.js';
export type { FileCommands } from './commands/files.js';
export type { GitCommands } from './commands/git.js';
export type { ProjectCommands } from './commands/projects.js';
export type { RunHandle } from './commands/readers.js';
export type { ReleaseCommands } from './commands/releases.js';
export type { ApprovePlanOptions, SendOptions, SteerOptions } from './commands/send.js';
export type { AnswerOptions, DecideOptions } from './commands/settle.js';
export type { ProjectNotes } from './context/compaction-plan.js';
export { configFromEnv } from './context/config-from-env.js';
export {
  type CompactOptions,
  type ContextFitter,
  ContextManager,
  type ContextManagerOptions,
  type FitOptions,
  type Fitted,
} from './context/context-manager.js';
export type { SummarizeOptions, Summarizer, Summary } from './context/summarizer.js';
export { ActorLimits, type ActorLimitsOptions } from './gates/actor-limits.js';
export { type Authorization, authorizedActor, type Refusal } from './gates/authorize.js';
export type { Gate, GateAction, GateContext, GateDecision, Spend } from './gates/gate.js';
export {
  type Budget,
  budgetGate,
  type CreditGateOptions,
  creditGate,
  type Entitlements,
  entitlementGate,
} from './gates/ready-made.js';
export type { PreviewLocation } from './live/preview-link.js';
export type { Journal, JournalState } from './log/journal.js';
export type { Answer } from './log/waits.js';
export { AgentLoop } from './loop/agent-loop.js';
export type {
  FailedCheck,
  Loop,
  LoopResult,
  LoopRun,
  LoopRunOptions,
  LoopSettings,
  Parked,
  ProjectRunOptions,
  RetryOptions,
} from './loop/loop.js';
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
export type { AppCheck, AppCheckContext, AppProblem, Exposure, ServerFindings } from './ports/app-check.js';
export type { BusMessage, EventBus } from './ports/bus.js';
export type { DatabaseProvider, DatabaseSession, QueryResult } from './ports/database.js';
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
export type {
  CommandOptions,
  CommandResult,
  PreviewState,
  Workspace,
  WorkspaceFiles,
  WorkspacePreview,
} from './ports/workspace.js';
export {
  type BlockCode,
  BuildloopError,
  type ErrorCode,
  type ErrorDetails,
  type ErrorInfo,
  type FailureReason,
} from './protocol/errors.js';
export { eventSchema, usageSchema, verdictSchema } from './protocol/event-schema.js';
export type {
  Actor,
  BuildEvent,
  Compaction,
  Delta,
  Entry,
  EntryBody,
  EventOf,
  FileChange,
  FileVersion,
  FinishReason,
  LifecycleEvent,
  Mode,
  Phase,
  Plan,
  Purpose,
  Run,
  RunOutcome,
  RunResult,
  RunStatus,
  SentPrompt,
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
  ThinkingPart,
  ToolCall,
  ToolMessage,
  ToolResult,
  UserMessage,
} from './protocol/messages.js';
export type {
  AtCheckpoint,
  Checkpoint,
  CopyOptions,
  CreateProjectOptions,
  DataEnv,
  FileContent,
  FileDiff,
  GitTarget,
  GivenFile,
  Project,
  ProjectDetails,
  ProjectQuery,
  Published,
  PublishOptions,
  Pulled,
  PullOptions,
  Pushed,
  PushOptions,
  Recap,
  Release,
  Reverted,
  RevertPreview,
  Rows,
  SendRequest,
  SiteLogLine,
  TextEdit,
} from './protocol/projects.js';
export { httpStatusOf, publicError } from './protocol/public-error.js';
export { type Selection, type SourceLocation, selectionSchema } from './protocol/selection.js';
export { titleFromPrompt } from './protocol/title.js';
export type { Usage } from './protocol/usage.js';
export type { Evidence, FlowResult, FlowStep, PressedControl, Trial, Verdict } from './protocol/verdict.js';
export type { Instructions } from './run/brief.js';
export type { PolicyDecision, ProposedCall, ToolPolicy } from './run/tool-policy.js';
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
  type BoundTool,
  defineProjectTool,
  defineTool,
  type ProjectToolContext,
  type ResearchTask,
  type Tool,
  type ToolContext,
  type ToolDefinition,
} from './tools/define-tool.js';
export {
  type ExecutedCall,
  type ExecuteOptions,
  ToolRegistry,
  type ToolRegistryOptions,
  type ToolSet,
} from './tools/tool-registry.js';
export { withImages } from './tools/with-images.js';
