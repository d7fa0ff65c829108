import type { Plan, RunOutcome } from '../protocol/events.js';
import { lastWords } from './history.js';
import type { LogState } from './state.js';

const HEADING = /^ {0,3}#{1,6}[ \t]/m;
const QUESTION = /[?？؟]$/;

/** The plan that can be approved once the run has ended. One that was waiting stays, until a new plan or a build replaces it. */
export function planAfter({ run, history, waitingPlan }: LogState, { status }: RunOutcome): Plan | undefined {
  const isComplete = status === 'completed';
  if (run.mode === 'build') return run.turns === 0 && !isComplete ? waitingPlan : undefined;
  const text = isComplete && run.turns > 0 && lastWords(history);
  return !text || (waitingPlan && isAnswer(text, run.prompt, waitingPlan)) ? waitingPlan : { planId: run.id, text };
}

/** The model is told to give a plan a heading, and an answer none. With a model that uses no headings, the prompt decides. */
function isAnswer(reply: string, prompt: string, waiting: Plan): boolean {
  return !HEADING.test(reply) && (HEADING.test(waiting.text) || QUESTION.test(prompt.trimEnd()));
}
