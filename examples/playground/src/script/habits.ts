import type { ScriptedReply } from '@buildloop/core/testing';
import { type Scene, saveFlow, writeSample } from './scene.js';
import { expectNoTrouble, resultOf, type Turn } from './turn.js';

export const HABITS_PROMPT = 'A habit tracker with streaks';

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
  right: '[habits.length - 1]',
  wrong: '[habits.length]',
  sign: 'Cannot read properties of undefined',
  remark: 'That reads one past the end of the list. Fixing that.',
};

const BAD_IMPORT: Mistake = {
  path: 'src/App.tsx',
  right: 'import { Progress } from',
  wrong: 'import Progress from',
  sign: 'has no default export',
  remark: 'Progress is a named export. Fixing that.',
};

const FLOWS = ['tick-off-a-habit', 'add-a-habit'];

/** How far each turns the sample's greens around the colour wheel. */
const COLOURS: Record<string, number> = { 'Forest green': 0, 'Ocean blue': 85, 'Dusk violet': 135 };

function recolour(css: string, degrees: number): string {
  return css.replace(/(oklch\(\S+ \S+ )(1[5-7]\d)\)/g, (_, start, hue) => `${start}${Number(hue) + degrees})`);
}

/** Writes the app in `samples/habits` with a model's tools, and with one mistake for the checks to find. */
export function writeHabits(turn: Turn, colour = 'Forest green'): ScriptedReply {
  const found = [CRASH, BAD_IMPORT].find(({ sign }) => turn.news.includes(sign));
  if (found) {
    const trials = turn.hasBrowser ? FLOWS.map((name) => saveFlow('habits', name)) : [];
    return { text: found.remark, calls: [writeSample('habits', found.path), ...trials] };
  }
  expectNoTrouble(turn);
  if (resultOf(turn, 'write_file') && !turn.news.includes('Interrupted')) {
    const isRepaired =
      turn.results.filter(({ name, isError }) => name === 'write_file' && !isError).length > FILES.length;
    if (!isRepaired) return { text: 'That is all of it: Today, Progress, and a form for new habits.' };
    return {
      text: 'Tend is ready. Tick off a habit and the sun rises. Add your own, or open Progress for the history.',
    };
  }

  const mistake = turn.hasBrowser ? CRASH : BAD_IMPORT;
  const changes: Record<string, (text: string) => string> = {
    'src/theme.css': (css) => recolour(css, COLOURS[colour] ?? 0),
    '.mana/memory.md': (notes) => notes.replace('deep green', colour.toLowerCase()),
    [mistake.path]: (code) => code.replace(mistake.right, mistake.wrong),
  };
  return {
    text: "I'll build Tend: today's habits with their streaks, and half a year of history for each.",
    calls: FILES.map((path) => writeSample('habits', path, changes[path])),
  };
}

export const habits: Scene = {
  prompt: HABITS_PROMPT,
  type: 'web',
  needs: 'src/App.tsx',
  plan: `### Tend, a habit tracker

1. **Today** lists each habit with its streak and the past week. A sun rises as you tick them off.
2. **Progress** shows half a year of history for each habit, as a heatmap.
3. **New habit** is a short form: a name, a cue and an icon.

Habits are kept in \`localStorage\`, so there is no account to set up.`,
  nextStep(turn) {
    const answer = resultOf(turn, 'ask_user')?.output.toLowerCase();
    if (answer === undefined) {
      return {
        thinking:
          'A habit tracker lives or dies by the daily check-in, so that gets the first screen, and history gets the ' +
          'second. A streak should survive until midnight. The colour is a matter of taste, so I will ask.',
        text: 'One choice before I start.',
        calls: [
          { name: 'ask_user', input: { question: 'Which colour should it have?', options: Object.keys(COLOURS) } },
        ],
      };
    }
    const colour = Object.keys(COLOURS).find((name) =>
      name.split(' ').some((word) => answer.includes(word.toLowerCase())),
    );
    const step = writeHabits(turn, colour);
    if (colour || resultOf(turn, 'write_file')) return step;
    return { ...step, text: `The script has only those three colours, so it takes the green.\n\n${step.text}` };
  },
};
