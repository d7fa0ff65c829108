import { readFileSync } from 'node:fs';
import type { ModelProvider, ModelRequest } from '@buildloop/core';
import { type ScriptedCall, type ScriptedReply, scriptedModel } from '@buildloop/core/testing';

export const SAMPLE_PROMPT = 'A habit tracker with streaks';

/** Each comes before those that import it, so that the preview never breaks. */
const FILES = [
  'index.html',
  'src/theme.css',
  'src/lib/days.ts',
  'src/lib/habits.ts',
  'src/lib/use-habits.ts',
  ...['Badge', 'Heatmap', 'Hero', 'HabitRow', 'NewHabit'].map((name) => `src/components/${name}.tsx`),
  'src/pages/Today.tsx',
  'src/pages/Progress.tsx',
  'src/App.tsx',
  '.mana/memory.md',
];

/** A slip that the script makes on purpose, and the words by which it knows that the engine has found it. */
interface Mistake {
  path: string;
  right: string;
  wrong: string;
  sign: string;
  remark: string;
}

/** It compiles and its types are right, so only running the page shows it. */
const CRASH: Mistake = {
  path: 'src/lib/use-habits.ts',
  right: "?? 'null')",
  wrong: "?? '')",
  sign: 'Unexpected end of JSON input',
  remark: 'On a first visit nothing is stored, and an empty string is not JSON. Fixing that.',
};

const BAD_IMPORT: Mistake = {
  path: 'src/App.tsx',
  right: 'import { Progress } from',
  wrong: 'import Progress from',
  sign: 'has no default export',
  remark: 'Progress is a named export. Fixing that.',
};

const TRY_IT: ScriptedCall = {
  name: 'use_app',
  input: { steps: [{ action: 'click', role: 'button', target: 'Read twenty pages, today' }, { action: 'reload' }] },
};

function write(path: string, mistake?: Mistake): ScriptedCall {
  const text = readFileSync(new URL(`../sample/${path}`, import.meta.url), 'utf8');
  const content = mistake?.path === path ? text.replace(mistake.right, mistake.wrong) : text;
  return { name: 'write_file', input: { path, content } };
}

/** It goes by the request, since a run that was cut off can resume at any step. */
function nextStep({ messages, tools }: ModelRequest): ScriptedReply {
  const hasBrowser = tools.some(({ name }) => name === TRY_IT.name);
  const parts = messages.at(-1)?.content ?? [];
  const heard = parts.map((part) => ('output' in part ? part.output : 'text' in part ? part.text : '')).join('\n');

  const found = [CRASH, BAD_IMPORT].find(({ sign }) => heard.includes(sign));
  if (found) return { text: found.remark, calls: [write(found.path), ...(hasBrowser ? [TRY_IT] : [])] };
  if (heard.includes('<check_failed>')) throw new Error(`A check failed, and a script cannot repair that.\n${heard}`);
  if (messages.at(-1)?.role !== 'tool' || heard.includes('Interrupted')) {
    return {
      text: "I'll build Tend: today's habits with their streaks, and half a year of history for each.",
      calls: FILES.map((path) => write(path, hasBrowser ? CRASH : BAD_IMPORT)),
    };
  }
  const failure = parts.find((part) => 'isError' in part && part.isError && part.name !== TRY_IT.name);
  if (failure) throw new Error(`A tool failed, and a script cannot repair that.\n${heard}`);
  return { text: 'Tend is ready. Tick off a habit and the sun rises. Add your own, or open Progress for the history.' };
}

/** A script in the model's place. It writes the app in `sample/` with a model's tools, and one mistake for the checks to find. */
export function sampleScript(): ModelProvider {
  return scriptedModel(Array(6).fill(nextStep), { id: 'the script', chunkSize: 48, delayMs: 5 });
}
