import type { Entry } from '@buildloop/core';
import type { Screen } from './screen.js';

const RUNS_SHOWN = 5;
const LINE_CHARS = 160;

/** Prints the latest finished runs, each as its prompt and the model's last words. */
export function showHistory(history: Entry[], screen: Screen): void {
  const runs: { prompt: string; reply: string }[] = [];
  let prompt = '';
  let words = '';
  for (const entry of history) {
    if (entry.type === 'run_started') [prompt, words] = [entry.prompt, ''];
    if (entry.type === 'step_finished')
      words = entry.content.map((part) => (part.type === 'text' ? part.text : '')).join('');
    if (entry.type === 'run_finished')
      runs.push({ prompt, reply: entry.status === 'completed' ? words : `(${entry.error?.message ?? 'Stopped.'})` });
  }

  if (runs.length > RUNS_SHOWN) screen.line(`The last ${RUNS_SHOWN} of ${runs.length} prompts:`, 'dim');
  for (const run of runs.slice(-RUNS_SHOWN)) {
    screen.line(`> ${brief(run.prompt)}`);
    screen.line(`${brief(run.reply)}\n`, 'dim');
  }
}

function brief(text: string): string {
  const characters = [...text.replace(/\s+/g, ' ').trim()];
  return characters.slice(0, LINE_CHARS).join('') + (characters.length > LINE_CHARS ? '…' : '');
}
