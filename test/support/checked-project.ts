import { browserCheck } from '@buildloop/browser-check';
import { type ScriptedStep, scriptedModel } from '@buildloop/core/testing';
import { afterAll, beforeAll } from 'vitest';
import { type AtEnd, chromiumPath } from './machine.js';
import { realProject, write } from './real-project.js';

export const DONE = { text: 'Done.' };

export const writes = (files: Record<string, string>) => ({
  calls: Object.entries(files).map(([path, content]) => write(path, content)),
});

/** A source file whose line 1 is `top`, line 3 `body` and line 4 `jsx`. */
export const app = (jsx: string, body = '', top = '') =>
  `${top}\nexport default function App() {\n  ${body}\n  return ${jsx};\n}\n`;

/** A real project on a scripted model, with its checks on and real Chromium. */
export async function checkedProject(
  steps: ScriptedStep[],
  options: Parameters<typeof realProject>[1] = {},
  atEnd?: AtEnd,
) {
  const model = scriptedModel(steps);
  const errors: unknown[] = [];
  const browser = browserCheck({ executablePath: chromiumPath });
  const onError = (error: unknown) => errors.push(error);
  return { ...(await realProject(model, { checks: true, browser, onError, ...options }, atEnd)), model, errors };
}

/** Call it in a `describe`. Its tests share one Vite and one Chromium, and each prompt starts from the template's files. */
export function useCheckedProject() {
  const script: ScriptedStep[] = [];
  const cleanUps: Parameters<AtEnd>[0][] = [];
  let project: Awaited<ReturnType<typeof checkedProject>>;
  beforeAll(async () => {
    project = await checkedProject(script, {}, (cleanUp) => cleanUps.unshift(cleanUp));
    await project.builder.projects.create({ projectId: 'app' });
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });

  return async (steps: ScriptedStep[]) => {
    const { builder, model, prompt, errors } = project;
    const [template] = await builder.checkpoints.list('app');
    const undone = await builder.checkpoints.diff('app', { from: template.checkpointId });
    await builder.checkpoints.revert('app', template.checkpointId);
    // The model must read what a revert has changed before it may write there.
    const reads = undone.flatMap(({ path, change }) =>
      change === 'added' ? [] : { name: 'read_file', input: { path } },
    );
    script.splice(model.requests.length, script.length, ...(reads.length > 0 ? [{ calls: reads }] : []), ...steps);
    return { ...(await prompt('Build it')), errors: errors.splice(0) };
  };
}
