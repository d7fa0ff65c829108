import { shellQuote } from '../text/shell-quote.js';
import type { ProjectCommandLines } from './project-type.js';
import { PLAIN_VITE, VITE_COMMAND } from './vite/commands.js';

// Without a prefix, npm that finds no package.json goes up the folders, and installs in the first project that it meets.
export const NPM_FLAGS = '--prefix . --no-audit --no-fund --loglevel=error';

/** Prints `vite` if the `dev` script is plain Vite, or else a script's name. */
const PICK_SCRIPT = `const { dev } = require("./package.json").scripts ?? {}; ${PLAIN_VITE}.test(dev) ? "vite" : dev ? "dev" : "start"`;

/** What suits most projects that have a `package.json`. */
export const npmCommands: ProjectCommandLines = {
  installCommand: `npm install ${NPM_FLAGS}`,
  devCommand: `script=$(node -p ${shellQuote(PICK_SCRIPT)}) || exit; [ "$script" = vite ] && ${VITE_COMMAND}; exec npm run --prefix . "$script"`,
  addCommand: ({ dev }) => `npm install ${NPM_FLAGS}${dev ? ' --save-dev' : ''} --`,
  buildCommand: (folder) => `npm run build --prefix . && mkdir -p ${folder} && cp -RL dist/. ${folder}`,
};
