import { shellQuote } from '../text/shell-quote.js';
import type { ProjectCommandLines } from './project-type.js';
import { START_VITE } from './vite/start-vite.js';

// Without a prefix, npm that finds no package.json goes up the folders, and installs in the first project that it meets.
export const NPM_FLAGS = '--prefix . --no-audit --no-fund --loglevel=error';

export const VITE_COMMAND: string = `exec node --input-type=module --eval ${shellQuote(START_VITE)}`;

/** Prints `vite` if the `dev` script is plain Vite, which takes no notice of `$HOST` and `$PORT`, or else a script's name. */
const PICK_SCRIPT = String.raw`
const { dev } = require("./package.json").scripts ?? {};
/^vite( dev| serve)?( --(host|open|port|strictPort)([ =][\w.]+)?)*$/.test(dev) ? "vite" : dev ? "dev" : "start"`;

/** What suits most projects that have a `package.json`. */
export const npmCommands: ProjectCommandLines = {
  installCommand: `npm install ${NPM_FLAGS}`,
  devCommand: `script=$(node -p ${shellQuote(PICK_SCRIPT)}) || exit; [ "$script" = vite ] && ${VITE_COMMAND}; exec npm run --prefix . "$script"`,
  addCommand: ({ dev }) => `npm install ${NPM_FLAGS}${dev ? ' --save-dev' : ''} --`,
  buildCommand: (folder) => `npm run build --prefix . && mkdir -p ${folder} && cp -RL dist/. ${folder}`,
};
