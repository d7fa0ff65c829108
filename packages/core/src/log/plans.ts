import type { Plan, RunOutcome } from '../protocol/events.js';
import { lastWords } from './history.js';
import type { LogState } from './state.js';

const HEADING = /^ {0,3}(?:#{1,6}[ \t]|\*\*[^*\n]+\*\*:?$)/m;
const LIST = /^ {0,3}(?:[-*]|\d+\.) /m;
const CODE_BLOCKS = /```.*?(?:```|$)/gs;
const QUESTION = /[?？؟]$/;

/** The plan that can be approved once the run has ended. One that was waiting stays, until a new plan or a build replaces it. */
export function planAfter({ run, history, waitingPlan }: LogState, { status }: RunOutcome): Plan | undefined {
  const isComplete = status === 'completed';
  if (run.mode === 'build') return run.turns === 0 && !isComplete ? waitingPlan : undefined;
  const text = isComplete && run.turns > 0 && lastWords(history);
  return !text || (waitingPlan && isAnswer(text, run.prompt, waitingPlan)) ? waitingPlan : { planId: run.id, text };
}

/** The model is told to give a plan a heading, and an answer none. Where it has not, the prompt and the reply's form decide. */
function isAnswer(reply: string, prompt: string, waiting: Plan): boolean {
  const prose = reply.replace(CODE_BLOCKS, '');
  if (HEADING.test(prose)) return false;
  return QUESTION.test(prompt.trimEnd()) || (HEADING.test(waiting.text) && !LIST.test(prose));
}
