import type { ModelProvider } from '@buildloop/core';
import type { ScriptedReply } from '@buildloop/core/testing';
import type { Setup, Suggestion } from '../api.js';
import { confetti, darkTheme } from './follow-ups.js';
import { habits } from './habits.js';
import { playScript, SCRIPT_ID } from './play-script.js';
import { read, type Scene } from './scene.js';
import { loanLength, shelf } from './shelf.js';
import { resultOf, type Turn } from './turn.js';
import { water } from './water.js';

const STARTERS = [habits, shelf, water];
const FOLLOW_UPS = [darkTheme, confetti, loanLength];
/** About 2,000 characters a second: quicker than a model, and slow enough to watch. */
const PACE = { chunkSize: 32, delayMs: 16 };

const suggestionOf = ({ prompt, type, after }: Scene): Suggestion => ({ prompt, type, after });

export const SCRIPTED_SETUP: Omit<Setup, 'sitesUrl'> = {
  model: SCRIPT_ID,
  scripted: true,
  starters: STARTERS.map(suggestionOf),
  followUps: FOLLOW_UPS.map(suggestionOf),
};

/** What the playground builds with when it has no model. */
export function playgroundScript(): ModelProvider {
  return playScript((turn) => {
    const step = nextStep(turn);
    if (!turn.steered) return step;
    return {
      ...step,
      text: `Your message arrived. A model would act on it now, but a script goes on as written.\n\n${step.text ?? ''}`,
    };
  }, PACE);
}

function nextStep(turn: Turn): ScriptedReply {
  const playable = [...STARTERS, ...FOLLOW_UPS].filter(({ needs }) => turn.files.includes(needs));
  // The prompt of an approved plan holds that plan.
  const scene = playable.find(({ prompt, plan }) => plain(turn.prompt) === plain(prompt) || turn.prompt.includes(plan));
  if (!scene) return { text: noScript(playable) };
  if (!turn.planning) return scene.nextStep(turn);
  if (resultOf(turn, 'read_file')) return { text: scene.plan };
  return { thinking: 'Nothing can change in plan mode, so I will look at what is there.', calls: [read(scene.needs)] };
}

function plain(prompt: string): string {
  return prompt
    .toLowerCase()
    .replace(/[\s.!]+/g, ' ')
    .trim();
}

function noScript(playable: Scene[]): string {
  return [
    'I am a script, not a model, and have no lines for that, so nothing was changed. In this project I can play:',
    playable.map(({ prompt }) => `- ${prompt}`).join('\n'),
    'To build anything else, restart the playground with a model: `ANTHROPIC_API_KEY=… npm start`',
  ].join('\n\n');
}
