import { denialOf, type Gate, type GateAction } from '../gates/gate.js';
import type { LogState } from '../log/state.js';
import type { ProjectRunOptions } from '../loop/loop.js';
import { healthyModels, pickModel } from '../loop/models.js';
import type { Models } from '../ports/model.js';
import type { ToolSet } from '../tools/tool-registry.js';
import { onlyTools } from '../tools/tool-subsets.js';
import type { Charges } from './charges.js';

interface Applicant {
  projectId: string;
  projectType: string;
  state: LogState;
  models: Models;
  tools: ToolSet;
  charges: Charges;
  signal: AbortSignal;
  onError(error: unknown): void;
}

/** Takes a run through the gates. It throws their denial, or gives what the run may use. */
export async function admit(
  gates: readonly Gate[],
  applicant: Applicant,
): Promise<Pick<ProjectRunOptions, 'models' | 'tools' | 'beforeModelCall'>> {
  const { projectId, projectType, state, models, tools } = applicant;
  const { run } = state;
  const ask = (action: GateAction): ReturnType<typeof denialOf> =>
    denialOf(
      gates,
      { ...action, projectId, runId: run.id, actor: run.actor, usage: { run: run.usage, project: state.usage } },
      applicant,
    );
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
  const all = tools.specs();
  const specs = await allowed(all, ({ name }) => ({ action: 'use_tool', tool: name }));

  return {
    models: { default: first, fallback: others.find((model) => model === models.fallback), available: others },
    tools: specs.length === all.length ? tools : onlyTools(tools, specs, 'that tool is not available here'),
    async beforeModelCall(call) {
      await applicant.charges.assertPaid();
      await insist({ action: 'model_call', ...call });
    },
  };
}
