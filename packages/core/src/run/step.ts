import { untilAborted } from '../async/abort.js';
import type { ToolSpec } from '../ports/model.js';
import { hasCode, shownMessageOf } from '../protocol/errors.js';
import type { ToolCall, ToolResult } from '../protocol/messages.js';
import type { Secrets } from '../secrets/secrets.js';
import { mapStrings } from '../text/map-strings.js';
import type { ExecutedCall, ExecuteOptions, ToolSet } from '../tools/tool-registry.js';
import { previewFailure, unsavedNote } from './brief.js';
import type { RunWorkspace } from './run-workspace.js';
import { staleWrite } from './user-edits.js';
import type { RunChecks } from './verify.js';

/** These get real values in place of masks, so that a rewritten file keeps its secrets and a path is the one meant. */
const UNMASKED_TOOLS = ['write_file', 'edit_file', 'read_file', 'delete_file', 'list_files', 'grep', 'bash'];

/** A call as its tool gets it. */
export function withSecrets(call: ToolCall, secrets: Secrets): ToolCall {
  if (!UNMASKED_TOOLS.includes(call.name)) return call;
  return { ...call, input: mapStrings(call.input, (text) => secrets.unmask(text)) };
}

export function isRepeatable({ name }: ToolCall, specs: ToolSpec[]): boolean {
  const spec = specs.find((candidate) => candidate.name === name);
  return !spec || Boolean(spec.readOnly || spec.repeatable);
}

/** For a call that may have had effects outside the sandbox, and so is not run again. */
export function lostResult({ callId, name }: ToolCall): ToolResult {
  const output =
    "Interrupted by a fault of the system, not of yours. Whatever it did to the project's files was undone, but it may " +
    'have had effects elsewhere. Call it again if it is still needed.';
  return { callId, name, output, isError: true };
}

interface Project {
  projectId: string;
  workspace: RunWorkspace;
  secrets: Secrets;
  checks: RunChecks;
  onError(error: unknown): void;
}

/** A tool set as a project needs it: guarded, masked, followed by the preview, and run again if the sandbox is lost. */
export function projectTools(tools: ToolSet, { projectId, workspace, secrets, checks, onError }: Project): ToolSet {
  const { id: runId, actor } = workspace.ledger.state.run;
  // A researcher's failure is quoted in a result, beside the others' findings.
  const withoutDetails = (error: unknown): never => {
    throw hasCode(error, 'store_unavailable') ? new Error(shownMessageOf(error, onError)) : error;
  };
  const execute = async (calls: ToolCall[], options: ExecuteOptions): Promise<ExecutedCall[]> => {
    const { research } = options;
    const unmasked = calls.map((call) => withSecrets(call, secrets));
    return calls.length > 0
      ? tools.execute(unmasked, {
          ...options,
          ...{ projectId, runId, actor, workspace },
          app: checks.app(options.signal),
          research: research && ((task) => research(task).catch(withoutDetails)),
          mask: (text) => secrets.mask(text),
          onError,
        })
      : [];
  };

  return {
    specs: () => tools.specs(),
    async execute(calls, options) {
      if (options.readOnly) return execute(calls, options);
      const specs = tools.specs();
      await workspace.beginStep();
      const settled = await refusals(calls, specs, workspace);

      while (true) {
        const open = calls.filter((call) => !settled.some(({ callId }) => callId === call.callId));
        const results = await execute(open, options);
        // Calls that have run keep their results, whatever happens to the preview.
        const note = await untilAborted(aftermath(workspace, checks, options), options.signal).catch(() => '');
        if (options.signal.aborted || !(await workspace.replaceIfLost()))
          return withNote([...settled, ...results], note);
        // A command's work is in the sandbox, and went with it. But an approval is for running it once.
        const unrepeatable = open.filter((call) =>
          call.name === 'bash' ? options.approved?.includes(call.callId) : !isRepeatable(call, specs),
        );
        settled.push(...unrepeatable.map((call) => afterLoss(call, results)));
      }
    },
  };
}

async function refusals(
  calls: ToolCall[],
  specs: ToolSpec[],
  { ledger, files }: RunWorkspace,
): Promise<ExecutedCall[]> {
  const reasons = await Promise.all(calls.map((call) => staleWrite(call, specs, ledger.state.files, files)));
  return calls.flatMap(({ callId, name }, index) =>
    reasons[index] ? { callId, name, output: reasons[index], isError: true } : [],
  );
}

/** Brings the preview in line with the files and stores them. Gives what the model must know of either. */
async function aftermath(
  { current, ledger }: RunWorkspace,
  checks: RunChecks,
  options: ExecuteOptions,
): Promise<string> {
  const wasDown = current.preview.state.status === 'failed';
  const state = await current.refreshPreview(options).catch(() => undefined);
  const preview =
    wasDown && state?.status === 'running' ? '[The dev server is running again.]' : state && previewFailure(state);
  const unsaved = unsavedNote(await current.mirror.look(ledger));
  return [preview, unsaved, await checks.afterStep(options.signal)].filter(Boolean).join('\n');
}

function afterLoss(call: ToolCall, results: ExecutedCall[]): ExecutedCall {
  const result = results.find(({ callId }) => callId === call.callId);
  if (!result || result.isError) return lostResult(call);
  return withNote(
    [result],
    '[The sandbox was replaced just after this call, so any files that it wrote are gone.]',
  )[0] as ExecutedCall;
}

function withNote(results: ExecutedCall[], note: string): ExecutedCall[] {
  const last = results.findLast(({ question }) => !question);
  return note && last ? results.with(results.indexOf(last), { ...last, output: `${last.output}\n\n${note}` }) : results;
}
