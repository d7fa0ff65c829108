import { once } from 'node:events';
import { createInterface } from 'node:readline';

export interface Keyboard {
  /** Whether a person is typing, rather than a pipe or a file. */
  interactive: boolean;
  /** The next line, or nothing once the input has ended or `close` was called. After an abort it goes to the next caller. */
  ask(question: string, signal?: AbortSignal): Promise<string | undefined>;
  close(): void;
}

/** The terminal does the line editing, so Ctrl+C stays a signal, and lines typed during a run wait their turn. */
export function openKeyboard(): Keyboard {
  const interactive = Boolean(process.stdin.isTTY);
  const reader = createInterface({ input: process.stdin, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  let pending: Promise<IteratorResult<string>> | undefined;
  return {
    interactive,
    async ask(question, signal) {
      if (signal?.aborted) return undefined;
      if (interactive) process.stdout.write(question);
      pending ??= lines.next();
      await Promise.race([pending, ...(signal ? [once(signal, 'abort')] : [])]);
      if (signal?.aborted) return undefined;
      const { value } = await pending;
      pending = undefined;
      return (value as string | undefined)?.trim();
    },
    close() {
      reader.close();
      process.stdin.destroy();
    },
  };
}
