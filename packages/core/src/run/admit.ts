import { chargeAll, denialOf, type Gate, type GateAction, gateFailure } from '../gates/gate.js';
import type { LogState } from '../log/state.js';
import type { ProjectRunOptions } from '../loop/loop.js';
import { healthyModels, pickModel } from '../loop/models.js';
import type { Models, ToolSpec } from '../ports/model.js';
import type { Entry } from '../protocol/events.js';
import type { ToolSet } from '../tools/tool-registry.js';

interface Applicant {
  projectId: string;
  projectType: string;
  state: LogState;
  tools: ToolSet;
  charges: Charges;
  signal: AbortSignal;
  onError(error: unknown): void;
}

/** Takes a run through the gates. It throws their denial, or gives what the run may use. */
export async function admit(
  gates: readonly Gate[],
  models: Models,
  applicant: Applicant,
): Promise<Pick<ProjectRunOptions, 'models' | 'beforeModelCall'> & { specs: ToolSpec[] }> {
  const { projectId, projectType, state, tools, charges } = applicant;
  const { run } = state;
  const ask = (action: GateAction): ReturnType<typeof denialOf> => {
    const usage = { run: run.usage, project: state.usage };
    return denialOf(gates, { ...action, projectId, runId: run.id, actor: run.actor, usage }, applicant);
  };
  const insist = async (action: GateAction): Promise<void> => {
    const denial = await ask(action);
    if (denial) throw denial;
  };
  const allowed = async <Item>(items: Item[], actionOf: (item: Item) => GateAction): Promise<Item[]> => {
    const denials = await Promise.all(items.map((item) => ask(actionOf(item))));
    return items.filter((_, index) => !denials[index]);
  };

  const first = pickModel(models, run.model);
  await insist({ action: 'run', projectType, model: first.id });
  const others = await allowed(healthyModels(models, [first.id]), ({ id }) => ({ action: 'use_model', model: id }));

  return {
    models: { default: first, fallback: others.find((model) => model === models.fallback), available: others },
    specs: await allowed(tools.specs(), ({ name }) => ({ action: 'use_tool', tool: name })),
    async beforeModelCall(call) {
      if (!(await charges.settled())) throw gateFailure();
      await insist({ action: 'model_call', ...call });
    },
  };
}

/** Tells the gates what a run spends on one worker. A step's tools do not wait for that, but its end does. */
export interface Charges {
  /** Charges each model call among entries that have been recorded. */
  add(entries: Entry[]): void;
  /** Waits for the charges so far, and gives whether all were taken. */
  settled(): Promise<boolean>;
}

export function chargesTo(gates: readonly Gate[], projectId: string, onError: (error: unknown) => void): Charges {
  // They go one at a time, so that a debit may read and then write.
  let paid = Promise.resolve(true);
  const charge = (entry: Entry): void => {
    if (entry.type !== 'usage' || !gates.some((gate) => gate.charge)) return;
    const spend = structuredClone({ ...entry, projectId });
    paid = paid.then(async (wasPaid) => (await chargeAll(gates, spend, onError)) && wasPaid);
  };
  return { add: (entries) => entries.forEach(charge), settled: () => paid };
}
