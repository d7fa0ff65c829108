import { checkBubblewrap } from '@buildloop/sandbox-local';
import type { Keyboard } from './keyboard.js';
import type { Screen } from './screen.js';

/** Bubblewrap where it works. Elsewhere a real model's code runs only with consent, while the script's is our own. */
export async function chooseIsolation(
  scripted: boolean,
  screen: Screen,
  keyboard: Keyboard,
): Promise<'bubblewrap' | 'none'> {
  const problem = await checkBubblewrap().catch((error: Error) => error);
  if (!problem) return 'bubblewrap';
  // The advice after the reason is for programs.
  screen.line(problem.message.replace(/, or pass isolation.*/s, '.'), scripted ? 'dim' : 'yellow');
  if (scripted) {
    screen.line("The sample is this project's own code, so it runs without isolation.", 'dim');
    return 'none';
  }

  screen.line(
    'Without isolation, generated commands and code run with your rights, and can read and change your files.',
    'yellow',
  );
  if (keyboard.interactive && /^y(es)?$/i.test((await keyboard.ask('Go on without isolation? [y/N] ')) ?? ''))
    return 'none';
  throw new Error('Nothing was run. To go on without isolation, pass --isolation none.');
}
