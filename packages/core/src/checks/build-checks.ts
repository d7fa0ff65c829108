import { randomUUID } from 'node:crypto';
import type { AppCheck, AppCheckContext } from '../ports/app-check.js';
import { clipMiddle } from '../text/clip.js';
import { type BuiltSite, devOnlyProblems } from './dev-only.js';
import { oncePerInspection } from './inspect.js';
import { type Renderer, renderingFrom } from './page-checks.js';
import { appFolderOf, hasPackage, readSources } from './source-files.js';

const BUILD_TIMEOUT_MS = 300_000;
/** A problem's line is cut at 1,000. */
const LOG_CHARS = 900;
/** A large app's bundle is a tenth of this. */
const MAX_BUNDLE_BYTES = 30_000_000;
/** npm's banner, progress, stack frames and times, which say nothing of the cause and differ from one build to the next. */
const NOISE =
  /^(?:\s*$|> |npm (?:error|warn)|\s+at |vite v|transforming|rendering|computing|[✓✗] |error during build|Starting Metro|Web Bundl|.*[▓░])/;

const OFFLINE = /Failed to fetch .* from Google Fonts|\b(?:ENOTFOUND|EAI_AGAIN)\b/;

interface Build extends BuiltSite {
  /** What it printed, if it failed. */
  failure?: string;
  isOffline?: boolean;
}

/**
 * The checks `build`, which makes the production build, and `assets`, which finds what the app loads and that build lacks.
 * `tool` is the package that builds. A project that does not have it, or has no `build` script, goes without both.
 */
export function buildChecks(tool: string, render: Renderer): AppCheck[] {
  const built = oncePerInspection((context) => build(tool, context));
  const buildCheck: AppCheck = {
    name: 'build',
    eager: true,
    async run(context) {
      const made = await built(context);
      if (!made) return 'skipped';
      const { failure } = made;
      if (failure === undefined) return [];
      if (!made.isOffline)
        return [{ message: `The production build fails, so the app cannot be published.\n${failure}` }];
      const message = `The production build needs a server that the sandbox cannot reach, so it was not tried.\n${failure}`;
      return [{ message, severity: 'note', inconclusive: true }];
    },
  };
  const assetsCheck: AppCheck = {
    name: 'assets',
    async run(context) {
      const made = await built(context).catch(() => undefined);
      if (!made || made.isOffline) return 'skipped';
      return devOnlyProblems(made, (await renderingFrom(render, context))?.dataPaths ?? [], context);
    },
  };
  return [buildCheck, assetsCheck];
}

async function build(tool: string, context: AppCheckContext): Promise<Build | undefined> {
  const { workspace, signal } = context;
  const [manifest = ''] = (await readSources(context, [`${appFolderOf(context)}/package.json`])).values();
  // Expo is built without a script.
  if ((tool !== 'expo' && !/"build"\s*:/.test(manifest)) || !(await hasPackage(context, tool))) return undefined;
  // No checkpoint or watcher looks inside node_modules.
  const folder = `node_modules/.buildloop-build-${randomUUID()}`;
  try {
    const command = `pwd -P\n${context.buildCommand(folder)}`;
    const { exitCode, output } = await workspace.run(command, { signal, timeoutMs: BUILD_TIMEOUT_MS });
    // A build that was killed, as for want of memory, says nothing of the app.
    if (exitCode === undefined || exitCode === 137) throw new Error('The production build did not finish.');
    if (exitCode !== 0) {
      const [root = '', ...lines] = output.replaceAll(folder, 'dist').split('\n');
      const telling = lines
        .filter((line) => !NOISE.test(line))
        .join('\n')
        .replaceAll(`${root}/`, '');
      return { failure: clipMiddle(telling, LOG_CHARS), isOffline: OFFLINE.test(output), paths: new Set(), texts: [] };
    }
    const paths = (await workspace.files.list(folder)).map(({ path }) => path);
    const reads = await workspace.files.readMany(
      paths.filter((path) => /\.(?:m?js|css|html)$/.test(path) && !path.includes('/.next/')),
      { maxBytes: MAX_BUNDLE_BYTES },
    );
    return {
      paths: new Set(paths.map((path) => path.slice(folder.length + 1))),
      texts: reads.flatMap((read) => (read.kind === 'file' ? new TextDecoder().decode(read.bytes) : [])),
    };
  } finally {
    await workspace.files.delete(folder).catch(() => {});
  }
}
