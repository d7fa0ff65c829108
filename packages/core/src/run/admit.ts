import { denialOf, type Gate, type GateAction, gateFailure } from '../gates/gate.js';
import type { LogState } from '../log/state.js';
import type { ProjectRunOptions } from '../loop/loop.js';
import { healthyModels, pickModel } from '../loop/models.js';
import type { Models, ToolSpec } from '../ports/model.js';
import type { ToolSet } from '../tools/tool-registry.js';
import type { Charges } from './charges.js';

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

  const insistOnPayment = async (): Promise<void> => {
    if (!(await charges.settle())) throw gateFailure();
  };

  const first = pickModel(models, run.model);
  await insistOnPayment();
  await insist({ action: 'run', projectType, model: first.id });
  const others = await allowed(healthyModels(models, [first.id]), ({ id }) => ({ action: 'use_model', model: id }));

  return {
    models: { default: first, fallback: others.find((model) => model === models.fallback), available: others },
    specs: await allowed(tools.specs(), ({ name }) => ({ action: 'use_tool', tool: name })),
    async beforeModelCall(call) {
      await insistOnPayment();
      await insist({ action: 'model_call', ...call });
    },
  };
}
