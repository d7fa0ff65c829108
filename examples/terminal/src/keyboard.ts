import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';

export interface Keyboard {
  /** Whether a person is typing, rather than a pipe or a file. */
  interactive: boolean;
  /** The next line, or nothing once the input has ended or `close` was called. */
  ask(question: string): Promise<string | undefined>;
  /** The same, until `signal` aborts. What a person typed before seeing the question is left for `ask`. */
  askAfresh(question: string, signal: AbortSignal): Promise<string | undefined>;
  close(): void;
}

/** The terminal does the line editing, so Ctrl+C stays a signal, and lines typed during a run wait their turn. */
export function openKeyboard(): Keyboard {
  const interactive = Boolean(process.stdin.isTTY);
  const lines: string[] = [];
  const news = new EventEmitter();
  let ended = false;
  const reader = createInterface({ input: process.stdin, terminal: false })
    .on('line', (line) => news.emit('input', lines.push(line.trim())))
    .on('close', () => {
      ended = true;
      news.emit('input');
    });

  async function take(question: string, index: number, signal?: AbortSignal): Promise<string | undefined> {
    if (interactive) process.stdout.write(question);
    while (lines.length <= index && !ended && !signal?.aborted) await once(news, 'input', { signal }).catch(() => {});
    return signal?.aborted ? undefined : lines.splice(index, 1)[0];
  }

  return {
    interactive,
    ask: (question) => take(question, 0),
    askAfresh: (question, signal) => take(question, interactive ? lines.length : 0, signal),
    close() {
      reader.close();
      process.stdin.destroy();
    },
  };
}
