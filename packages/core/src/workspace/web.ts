import type { ProjectType } from './project-type.js';
import { shellQuote } from './shell-quote.js';
import { bundledTemplate } from './templates.js';
import { WEB_PROMPT } from './web-prompt.js';

const NPM_FLAGS = '--no-audit --no-fund --loglevel=error';

// Vite starts through its API, so that these settings hold whatever the model does to vite.config.ts.
// Without `awaitWriteFinish`, its watcher drops a write that comes within 50 ms of another to the same file.
const START_VITE = `
try {
  const { createServer } = await import("vite");
  const server = await createServer({
    clearScreen: false,
    logLevel: "info",
    server: {
      host: process.env.HOST,
      port: Number(process.env.PORT),
      strictPort: true,
      open: false,
      forwardConsole: { unhandledErrors: true, logLevels: ["error", "warn"] },
      fs: { allow: [process.cwd()] },
      watch: { awaitWriteFinish: { stabilityThreshold: 60, pollInterval: 15 } },
    },
  });
  await server.listen();
  console.log("Vite is serving http://" + process.env.HOST + ":" + process.env.PORT);
} catch (error) {
  console.error(error?.message ?? error);
  process.exit(1);
}`;

/** A single-page app on Vite, React, TypeScript and Tailwind. */
export const webProject: ProjectType = {
  name: 'web',
  system: WEB_PROMPT,
  // The icons' source maps are over a third of the files that each new project would have to copy.
  template: () => bundledTemplate('web', `npm ci ${NPM_FLAGS} && find node_modules/lucide-react -name '*.map' -delete`),
  keyFiles: ['index.html', 'src/main.tsx', 'src/App.tsx', 'src/theme.css'],
  installCommand: `npm install ${NPM_FLAGS}`,
  addCommand: ({ dev }) => `npm install ${NPM_FLAGS}${dev ? ' --save-dev' : ''} --`,
  devCommand: `exec node --input-type=module --eval ${shellQuote(START_VITE)}`,
};
