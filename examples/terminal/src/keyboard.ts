import { createInterface } from 'node:readline';

export interface Keyboard {
  /** Whether a person is typing, rather than a pipe or a file. */
  interactive: boolean;
  /** The next line, or nothing once the input has ended or `close` was called. */
  ask(question: string): Promise<string | undefined>;
  close(): void;
}

/** The terminal does the line editing, so Ctrl+C stays a signal, and lines typed during a run wait their turn. */
export function openKeyboard(): Keyboard {
  const interactive = Boolean(process.stdin.isTTY);
  const reader = createInterface({ input: process.stdin, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  return {
    interactive,
    async ask(question) {
      if (interactive) process.stdout.write(question);
      return ((await lines.next()).value as string | undefined)?.trim();
    },
    close() {
      reader.close();
      process.stdin.destroy();
    },
  };
}
