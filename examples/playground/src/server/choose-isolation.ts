import { checkBubblewrap } from '@buildloop/sandbox-local';
import type { Isolation } from './common-options.js';

/**
 * Bubblewrap where it works. Elsewhere a real model's code runs only with consent, while the script's is our own.
 * Leave out `ask` when no person is at the keyboard.
 */
export async function chooseIsolation(
  scripted: boolean,
  say: (line: string) => void,
  ask?: (question: string) => Promise<string | undefined>,
): Promise<Isolation> {
  const problem = await checkBubblewrap().catch((error: Error) => error);
  if (!problem) return 'bubblewrap';
  // The advice after the reason is for programs.
  say(problem.message.replace(/, or pass (?:isolation|network).*/s, '.'));
  if (scripted) {
    say("The sample is this project's own code, so it runs without isolation.");
    return 'none';
  }

  say('Without isolation, generated commands and code run with your rights, and can read and change your files.');
  if (/^y(es)?$/i.test((await ask?.('Go on without isolation? [y/N] ')) ?? '')) return 'none';
  throw new Error('Nothing was run. To go on without isolation, pass --isolation none.');
}
