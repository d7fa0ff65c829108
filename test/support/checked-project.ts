import { browserCheck } from '@buildloop/browser-check';
import { type ScriptedStep, scriptedModel } from '@buildloop/core/testing';
import { chromiumPath } from './machine.js';
import { realProject, write } from './real-project.js';

export const DONE = { text: 'Done.' };

export const writes = (files: Record<string, string>) => ({
  calls: Object.entries(files).map(([path, content]) => write(path, content)),
});

/** A source file whose line 1 is `top`, line 3 `body` and line 4 `jsx`. */
export const app = (jsx: string, body = '', top = '') =>
  `${top}\nexport default function App() {\n  ${body}\n  return ${jsx};\n}\n`;

/** A real project on a scripted model, with its checks on and real Chromium. */
export async function checkedProject(steps: ScriptedStep[], options: Parameters<typeof realProject>[1] = {}) {
  const model = scriptedModel(steps);
  const errors: unknown[] = [];
  const browser = browserCheck({ executablePath: chromiumPath });
  const onError = (error: unknown) => errors.push(error);
  return { ...(await realProject(model, { checks: true, browser, onError, ...options })), model, errors };
}
