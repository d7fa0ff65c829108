import { stripVTControlCharacters } from 'node:util';

/** Enough earlier output to find an address that comes in pieces, colour codes included. */
const OVERLAP_CHARS = 500;

/** Reads a server's output. `printed` resolves once that holds an address on this port. */
export function watchForAddress(port: number): { read(text: string): void; printed: Promise<void> } {
  const address = new RegExp(`https?://[^\\s/]+:${port}\\b`);
  let recent = '';
  let onPrinted: (() => void) | undefined;
  return {
    printed: new Promise((resolve) => {
      onPrinted = resolve;
    }),
    read(text) {
      if (!onPrinted) return;
      recent = recent.slice(-OVERLAP_CHARS) + text;
      if (!address.test(stripVTControlCharacters(recent))) return;
      onPrinted();
      onPrinted = undefined;
    },
  };
}
