export { COMMANDS, type CommandDefinition } from '../protocol/commands.js';
export { BuildloopError, type ErrorCode, type ErrorInfo } from '../protocol/errors.js';
export type { BuildEvent, Entry, EventOf, FileVersion, Mode, Plan } from '../protocol/events.js';
export type { ImageInput } from '../protocol/messages.js';
export type {
  Checkpoint,
  CreateProjectOptions,
  DataEnv,
  FileDiff,
  GitTarget,
  Published,
  PublishOptions,
  Pulled,
  Pushed,
  Recap,
  Release,
  Reverted,
  RevertPreview,
  Rows,
  SendRequest,
  SiteLogLine,
} from '../protocol/projects.js';
export type { PickReport, PickRequest, Selection, SourceLocation } from '../protocol/selection.js';
export type { Usage } from '../protocol/usage.js';
export type { Evidence, FlowResult, PressedControl, Verdict } from '../protocol/verdict.js';
export type { Client, HostedProject } from './client.js';
export { createClient } from './client.js';
export type { ClientOptions } from './options.js';
export { emptyView, reduce } from './reduce.js';
export type {
  ApprovalView,
  CallView,
  MessageView,
  PreviewView,
  ProjectView,
  QuestionView,
  QueuedView,
  RunView,
  SiteView,
} from './view.js';
export type { ProjectSnapshot, ProjectWatcher } from './watch.js';
