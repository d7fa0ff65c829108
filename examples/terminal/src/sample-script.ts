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

const TYPECHECK: ScriptedCall = { name: 'bash', input: { command: 'npm run typecheck' } };

function write(path: string): ScriptedCall {
  return {
    name: 'write_file',
    input: { path, content: readFileSync(new URL(`../sample/${path}`, import.meta.url), 'utf8') },
  };
}

/** It goes by the request, since a run that was cut off can resume at any step. */
function nextStep({ messages }: ModelRequest): ScriptedReply {
  const last = messages.at(-1);
  if (last?.role !== 'tool') {
    return {
      text: "I'll build Tend: today's habits with their streaks, and half a year of history for each.",
      calls: [...FILES.map(write), TYPECHECK],
    };
  }
  const failure = last.content.find(({ isError }) => isError);
  if (failure?.output.startsWith('Interrupted')) return { calls: [...FILES.map(write), TYPECHECK] };
  if (failure) throw new Error(`${failure.name} failed, and a script cannot repair that.\n${failure.output}`);
  return { text: 'Tend is ready. Tick off a habit and the sun rises. Add your own, or open Progress for the history.' };
}

/** A script in the model's place, which writes the app in `sample/` with the same tools that a model has. */
export function sampleScript(): ModelProvider {
  return scriptedModel([nextStep, nextStep], { id: 'the script', chunkSize: 48, delayMs: 5 });
}
