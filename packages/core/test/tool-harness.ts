import { onTestFinished } from 'vitest';
import { LiveProject } from '../src/live/live-project.js';
import type { Sandbox } from '../src/ports/sandbox.js';
import type { Workspace } from '../src/ports/workspace.js';
import type { Delta } from '../src/protocol/events.js';
import type { ToolCall } from '../src/protocol/messages.js';
import { webProject } from '../src/stacks/vite/web-project.js';
import { type MemorySandboxOptions, memorySandbox } from '../src/testing/memory-sandbox.js';
import { builtinTools } from '../src/tools/builtin/index.js';
import type { Tool } from '../src/tools/define-tool.js';
import { type ExecutedCall, ToolRegistry, type ToolRegistryOptions } from '../src/tools/tool-registry.js';

export type Call = [name: string, input?: Record<string, unknown>];
type Files = NonNullable<MemorySandboxOptions['files']>;

interface TestProject {
  sandbox: Sandbox;
  live: LiveProject;
  workspace: Workspace;
  deltas: Delta[];
  /** The commands and installs that reached the sandbox. */
  commands: string[];
  /** Runs calls as one step. */
  step(calls: Call[], signal?: AbortSignal): Promise<ExecutedCall[]>;
  /** The output of a call that must succeed. */
  ok(...call: Call): Promise<string>;
  /** The output of a call that must fail. */
  refused(...call: Call): Promise<string>;
  /** A file's bytes as UTF-8, with its byte order mark. */
  text(path: string): Promise<string>;
  paths(): Promise<string[]>;
}

export function toolCalls(calls: Call[]): ToolCall[] {
  return calls.map(([name, input = {}], index) => ({ type: 'tool_call', callId: `call-${index}`, name, input }));
}

/** A project in memory that holds only `files`, with the built-in tools over it. It stops when the test ends. */
export async function openProject(
  files: Files = {},
  {
    onCommand,
    tools = [],
    ...options
  }: Pick<MemorySandboxOptions, 'onCommand'> & ToolRegistryOptions & { tools?: Tool[] } = {},
): Promise<TestProject> {
  const commands: string[] = [];
  const deltas: Delta[] = [];
  const sandbox = await memorySandbox({
    files,
    onCommand(command, context) {
      if (context.kind !== 'server') commands.push(command);
      return onCommand?.(command, context);
    },
  }).create({ projectId: 'test', template: { id: 'empty', files: [], installCommand: 'true' }, onProgress() {} });
  const live = new LiveProject({ sandbox, type: webProject, owner: { onPreviewChange() {} } });
  const { workspace } = live;
  onTestFinished(() => live.close('stop'));

  const registry = new ToolRegistry([...builtinTools, ...tools], options);
  const step: TestProject['step'] = (calls, signal) =>
    registry.execute(toolCalls(calls), { workspace, signal, emit: (delta) => deltas.push(delta) });
  const outputOf = async (call: Call, isError: boolean): Promise<string> => {
    const [result] = await step([call]);
    if (result?.isError === isError) return result.output;
    throw new Error(`${call[0]} should have ${isError ? 'failed' : 'succeeded'}, and said: ${result?.output}`);
  };

  return {
    sandbox,
    live,
    workspace,
    deltas,
    commands,
    step,
    ok: (...call) => outputOf(call, false),
    refused: (...call) => outputOf(call, true),
    text: async (path) => Buffer.from(await workspace.files.read(path)).toString(),
    paths: async () => (await sandbox.scan({ under: ['.'], skip: [], maxFiles: 1_000 })).map(({ path }) => path).sort(),
  };
}

/** A promise that the test settles. */
export function gate(): { opened: Promise<void>; open(): void } {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}

/** Lets all work that waits only on promises go as far as it can. */
export function settle(): Promise<void> {
  return new Promise((resolve) => setImmediate(resolve));
}
