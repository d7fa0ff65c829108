import { readFileSync } from 'node:fs';
import type { ModelProvider } from '@buildloop/core';
import { type ScriptedCall, scriptedModel } from '@buildloop/core/testing';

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

function write(path: string): ScriptedCall {
  return {
    name: 'write_file',
    input: { path, content: readFileSync(new URL(`../sample/${path}`, import.meta.url), 'utf8') },
  };
}

/** A script in the model's place, which writes the app in `sample/` with the same tools that a model has. */
export function sampleScript(): ModelProvider {
  return scriptedModel(
    [
      {
        text: "I'll build Tend: today's habits with their streaks, and half a year of history for each.",
        calls: [...FILES.map(write), { name: 'bash', input: { command: 'npm run typecheck' } }],
      },
      ({ messages }) => {
        const last = messages.at(-1);
        const failure = last?.role === 'tool' ? last.content.find(({ isError }) => isError) : undefined;
        if (failure) throw new Error(`${failure.name} failed, and a script cannot repair that.\n${failure.output}`);
        return {
          text: 'Tend is ready. Tick off a habit and the sun rises. Add your own, or open Progress for the history.',
        };
      },
    ],
    { id: 'the script', chunkSize: 48, delayMs: 5 },
  );
}
