import { once } from 'node:events';
import type { Answer, EventOf, Run } from '@buildloop/core';
import { askUser } from './ask-user.js';
import type { Keyboard } from './keyboard.js';
import { HOW_TO_CONNECT } from './options.js';
import type { Reopened } from './reopen.js';
import type { Screen } from './screen.js';
import { showRun } from './show-run.js';

/** npm passes on a Ctrl+C that the terminal has already delivered, so one press can arrive twice. */
const SAME_PRESS_MS = 250;

export interface Conversation {
  /** Starts the first run, or brings back an earlier project. */
  begin(): Promise<Reopened>;
  scripted: boolean;
  screen: Screen;
  keyboard: Keyboard;
  send(prompt: string): Promise<Run>;
  answer(answer: Answer): Promise<void>;
  /** Leaves the run in progress for the next start. */
  close(): Promise<void>;
}

/** Runs the first prompt and each follow-up, until the user quits. Ctrl+C stops the run if there is one. */
export async function converse(conversation: Conversation): Promise<void> {
  const { begin, scripted, screen, keyboard, send, answer, close } = conversation;
  const quitting = new AbortController();
  const quit = once(quitting.signal, 'abort').then(() => undefined);
  let run: Run | undefined;
  let stoppedAt = Number.NEGATIVE_INFINITY;
  const end = (): void => {
    quitting.abort();
    // The caller closes too, and reports a failure.
    close().catch(() => {});
  };
  process.on('SIGTERM', end).on('SIGHUP', end);
  process.on('SIGINT', () => {
    if (performance.now() - stoppedAt < SAME_PRESS_MS) return;
    stoppedAt = performance.now();
    if (run && keyboard.interactive && !scripted) run.abort();
    else end();
  });

  async function nextPrompt(): Promise<string | undefined> {
    while (!quitting.signal.aborted) {
      const line = await Promise.race([quit, keyboard.ask(scripted ? '' : '\n> ')]);
      if (line === undefined || (line && !scripted)) return line;
      if (line) screen.line(`A script cannot follow a prompt.\n${HOW_TO_CONNECT}`);
    }
    return undefined;
  }

  /** Questions are put one at a time, while the run's events go on showing. */
  async function showAndAnswer(active: Run, url?: string): ReturnType<typeof showRun> {
    const ended = new AbortController();
    let asking = Promise.resolve();
    const onQuestion = (question: EventOf<'question'>): void => {
      asking = asking.then(async () => {
        if (ended.signal.aborted) return;
        const text = await askUser(question, screen, () => keyboard.askAfresh('> ', ended.signal));
        if (ended.signal.aborted) return;
        await answer({ questionId: question.questionId, answer: text }).catch(({ message }) =>
          screen.line(message, 'red'),
        );
      });
    };
    const ending = await showRun(active, screen, onQuestion, url);
    ended.abort();
    return ending;
  }

  const opening = await begin();
  let { url } = opening;
  run = opening.run;
  for (let urlBefore = url; ; urlBefore = undefined) {
    if (run) {
      const ending = await showAndAnswer(run, urlBefore);
      run = undefined;
      url = ending.url;
      process.exitCode = ending.status === 'failed' ? 1 : 0;
      if (ending.error && (scripted || (!keyboard.interactive && ending.changedFiles.length === 0))) return;
    }
    if (!quitting.signal.aborted)
      screen.line(scripted ? 'Press Ctrl+C to quit.' : 'Type a change, or press Ctrl+C to quit.', 'dim');
    const prompt = await nextPrompt();
    if (prompt === undefined) break;
    run = await send(prompt);
  }
  // When piped input ends, nobody has asked to quit, so the app stays up.
  if (url && !keyboard.interactive) await quit;
}
