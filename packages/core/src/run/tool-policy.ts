import { z } from 'zod';
import { untilAborted } from '../async/abort.js';
import { approvalOf, denial, MAX_REASON_CHARS, userRefusal } from '../log/waits.js';
import type { ToolSpec } from '../ports/model.js';
import { checkInput, shownMessageOf } from '../protocol/errors.js';
import type { Actor } from '../protocol/events.js';
import type { ToolCall } from '../protocol/messages.js';
import { withSecrets } from '../secrets/project-secrets.js';
import { clipMiddle } from '../text/clip.js';
import { copyJson } from '../text/map-strings.js';
import type { BoundTool } from '../tools/define-tool.js';
import { specOf } from '../tools/specs.js';
import {
  type ExecutedCall,
  type ExecuteOptions,
  NOT_RUN_ABORTED,
  ToolRegistry,
  type ToolSet,
} from '../tools/tool-registry.js';
import type { RunContext } from './context.js';

/** A tool call that is about to run, as a `ToolPolicy` receives it. */
interface ProposedCall {
  /** The project's id. */
  projectId: string;
  /** The run's id. */
  runId: string;
  /** The user that the run is for. */
  actor?: Actor;
  /** The call's id. */
  callId: string;
  /** The name of the tool. */
  name: string;
  /**
   * The input that the tool will receive, validated against the tool's schema. It contains real secret values if the
   * tool takes secrets. The model wrote the input, so treat it as untrusted.
   */
  input: Record<string, unknown>;
  /** Whether the tool is marked `readOnly`. */
  readOnly: boolean;
}

/**
 * A `ToolPolicy`'s decision: run the call, deny it, or ask the user for approval. The model reads the `reason` for
 * `deny`, and the user reads the `reason` for `ask`.
 */
type PolicyDecision = 'allow' | 'deny' | 'ask' | { decision: 'allow' | 'deny' | 'ask'; reason?: string };

/**
 * A callback that decides whether a tool call may run. The engine calls it before each tool call, and again if the call
 * has had to wait. If the callback throws, the tool call is denied.
 */
export type ToolPolicy = (call: ProposedCall) => PolicyDecision | Promise<PolicyDecision>;

interface Policing extends RunContext {
  policy?: ToolPolicy;
  /** A registry can say how it would read a call's input. */
  tools: ToolSet;
  specs: ToolSpec[];
  options: ExecuteOptions;
}

/** What becomes of one call. With no refusal and no approval, it runs. */
interface Ruling {
  refusal?: string;
  /** The refusal is somebody's decision, and no fault of the call. */
  denied?: true;
  approval?: ExecutedCall['approval'];
}

const jsonObjectSchema = z.record(z.string(), z.json());
const decisionSchema = z.preprocess(
  (value) => (typeof value === 'string' ? { decision: value } : value),
  z.object({ decision: z.enum(['allow', 'deny', 'ask']), reason: z.string().optional() }),
);

/** Gives results for the calls that may not run now. Those after one that needs approval wait with it, to keep their order. */
export async function applyPolicy(calls: ToolCall[], policing: Policing): Promise<ExecutedCall[]> {
  const { writer, options } = policing;
  const ruling = Promise.all(calls.map((call) => rule(call, policing)));
  const rulings = await untilAborted(ruling, options.signal).catch((error: unknown) => {
    if (!options.signal.aborted) throw error;
    return calls.map((): Ruling => ({ refusal: NOT_RUN_ABORTED }));
  });

  const unrun: ExecutedCall[] = [];
  for (const [index, call] of calls.entries()) {
    const { refusal, denied, approval } = rulings[index] as Ruling;
    const result = { callId: call.callId, name: call.name, isError: true };
    const output = "Not run: it waits for the user's approval.";
    if (refusal) unrun.push({ ...result, output: refusal, ...(denied && { denied }) });
    else if (approval) unrun.push({ ...result, output, approval });
    else if (unrun.some((earlier) => earlier.approval)) unrun.push({ ...result, output, held: true });
  }
  if (unrun.length < calls.length && writer.state.run.callsHeld) await writer.record({ type: 'calls_released' });
  return unrun;
}

/** A denial, by the user or the policy, wins over whatever allows. */
async function rule(call: ToolCall, policing: Policing): Promise<Ruling> {
  const { policy, tools, specs, options, writer, secrets, onError } = policing;
  const { run } = writer.state;
  const refusal = userRefusal(call, run);
  if (refusal) return { refusal, denied: true };

  const spec = specOf(call, specs);
  const real = withSecrets(copyJson(call), spec, secrets);
  let bound: Pick<BoundTool, 'input' | 'needsApproval'> = {};
  try {
    if (tools instanceof ToolRegistry) bound = (await tools.bind(real, options)).tool;
  } catch (error) {
    // Nothing that a policy has not judged may run. With none, the set reports the fault in its usual way.
    return policy ? { refusal: clipMiddle(secrets.mask(shownMessageOf(error, onError)), MAX_REASON_CHARS) } : {};
  }
  if (!spec) return policy ? { refusal: `Not run: the tool "${call.name}" is not available here.` } : {};

  const input = (bound.input ?? real.input) as ProposedCall['input'];
  // Copied first, since a policy may change what it is given. A schema may make values that a log cannot hold.
  const shown = jsonObjectSchema.safeParse(input).data;
  const { decision, reason } = await consult({ ...call, input }, Boolean(spec.readOnly), policing);
  if (decision === 'deny') return { refusal: denial('the host does not allow it', reason), denied: true };
  if (approvalOf(call, run)?.decision === 'allow' || (decision === 'allow' && !bound.needsApproval)) return {};
  // A researcher has no run of its own to park.
  if (options.readOnly)
    return {
      refusal: "Not run: it needs the user's approval, which a researcher cannot ask for. Say so in your findings.",
    };
  return { approval: { input: shown, reason: decision === 'ask' ? reason : undefined } };
}

async function consult(
  { callId, name, input }: ToolCall,
  readOnly: boolean,
  { policy, log: { projectId }, writer, secrets, onError }: Policing,
): Promise<z.output<typeof decisionSchema>> {
  if (!policy) return { decision: 'allow' };
  const { id: runId, actor } = writer.state.run;
  try {
    const given = await policy({ projectId, runId, actor: actor && { ...actor }, callId, name, input, readOnly });
    const { decision, reason } = checkInput("the toolPolicy option's result", decisionSchema, given);
    return { decision, reason: reason && clipMiddle(secrets.mask(reason), MAX_REASON_CHARS) };
  } catch (error) {
    onError(error);
    return { decision: 'deny', reason: 'Its policy could not be checked.' };
  }
}
