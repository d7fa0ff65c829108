import { shellQuote } from '../../text/shell-quote.js';

/** `server/main.ts`, bundled by the build. */
declare const VITE_PROGRAM: string;

export const VITE_COMMAND: string = `exec node --input-type=module --eval ${shellQuote(VITE_PROGRAM)}`;

/** A script that is plain Vite, which takes no notice of `$HOST` and `$PORT`. */
export const PLAIN_VITE: RegExp = /^vite( dev| serve)?( --(host|open|port|strictPort)([ =][\w.]+)?)*$/;
