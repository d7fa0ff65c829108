import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import type { AppCheck, AppCheckContext, AppProblem } from '../ports/app-check.js';
import { tail } from '../text/clip.js';
import { shellQuote } from '../text/shell-quote.js';
import { appFolderOf, hasPackage, readSources } from './source-files.js';

const TSC_TIMEOUT_MS = 120_000;
/** It must leave nothing in the project. */
const TSC_FLAGS = '--noEmit --pretty false --incremental false --composite false';
const TSC_ERROR = /^(?:(\S.*?)\((\d+),\d+\): )?error (TS\d+: .*(?:\n {2}.*)?)/gm;
const CONFIG = 'tsconfig.json';
/** Vue's knows its components too. A workspace may have its packages above the app. */
const COMPILER = 'PATH=$PWD/node_modules/.bin:$bins:$PATH; tsc=tsc; [ -x node_modules/.bin/vue-tsc ] && tsc=vue-tsc';
const AFFECTS_TYPES = /\.(?:[cm]?[jt]sx?|json|vue)$/;

/** Finds the type errors that the run has brought in. A project without TypeScript has none. */
export const typesCheck: AppCheck = {
  name: 'types',
  eager: true,
  async run(context) {
    const [config] = (await readSources(context, [`${appFolderOf(context)}/${CONFIG}`])).values();
    if (config === undefined || !(await hasPackage(context, 'typescript'))) return 'skipped';
    const configs = configsIn(config);
    const errors = await typeErrors(context, configs);
    if (errors.length === 0) return [];

    // Those that are left once each old error has excused one like it are new, wherever the lines have moved to.
    const surplus = new Map<string, number>();
    const count = (list: AppProblem[], step: number): void => {
      for (const error of list) surplus.set(keyOf(error), (surplus.get(keyOf(error)) ?? 0) + step);
    };
    count(errors, 1);
    count(await errorsBefore(context, configs, errors), -1);
    return errors.flatMap((error): AppProblem[] => {
      if ((surplus.get(keyOf(error)) ?? 0) > 0) return [error];
      // One that an earlier run left stays in sight until it is fixed.
      const isLeftOver = context.lastWarnings.some(
        (line) => line.startsWith(error.path ?? '') && line.endsWith(error.message),
      );
      return isLeftOver ? [{ ...error, severity: 'note' }] : [];
    });
  },
};

/** A config that only refers to others, as Vite's own starter has, checks nothing itself. */
function configsIn(text: string): string[] {
  const start = /"files"\s*:\s*\[\s*\]/.test(text) ? text.indexOf('"references"') : -1;
  const paths =
    start < 0 ? [] : [...text.slice(start).matchAll(/"path"\s*:\s*"([^"]+)"/g)].map(([, path]) => `./${path}`);
  return paths.length > 0 ? paths : [CONFIG];
}

/** The way to a package differs in a copy of the project. */
function keyOf({ path, message }: AppProblem): string {
  return `${path} ${message}`.replace(/(?<![^\s"'])[^\s"']*node_modules\//g, '');
}

/** Checks a copy of the project as it was before the run. That is needed only if there are errors, so it is put off until then. */
async function errorsBefore(context: AppCheckContext, configs: string[], errors: AppProblem[]): Promise<AppProblem[]> {
  const { files } = context.workspace;
  const changed = context.changedFiles.filter((path) => AFFECTS_TYPES.test(path));
  if (changed.length === 0) return errors;
  const old = new Map<string, Uint8Array | undefined>();
  for (const path of changed) old.set(path, await context.before(path));
  if (errors.every(({ path = '' }) => old.has(path) && !old.get(path))) return [];

  // No checkpoint or watcher looks inside node_modules.
  const folder = `node_modules/.buildloop-before-${randomUUID()}`;
  try {
    await files.write(`${folder}/changed`, changed.map((path) => `./${path}\0`).join(''));
    for (const [path, bytes] of old) if (bytes) await files.write(`${folder}/files/${path}`, bytes);
    const steps = [
      `app=$PWD old=$PWD/${shellQuote(folder)} copy=$(mktemp -d)`,
      `trap 'rm -rf "$copy"' EXIT`,
      'tar -c --exclude=node_modules --exclude=.git --exclude=.next/cache --exclude=.next/dev/cache -f - . | tar -x -C "$copy" -f -',
      'cd "$copy"',
      `(cd "$app" && find . -name node_modules -prune -print0) | xargs -0 -I {} ln -s "$app/{}" {}`,
      'xargs -0 rm -rf < "$old/changed"',
      'mkdir -p "$old/files"',
      'cp -R "$old/files/." .',
    ];
    return await typeErrors(context, configs, steps.join(' && '));
  } finally {
    await files.delete(folder).catch(() => {});
  }
}

/** The errors that the project's own compiler finds. `prepare` is a command that may move to another folder first. */
async function typeErrors(context: AppCheckContext, configs: string[], prepare = 'true'): Promise<AppProblem[]> {
  const { workspace, signal } = context;
  const app = appFolderOf(context);
  const each = `for config in ${configs.map(shellQuote).join(' ')}; do $tsc -p "$config" ${TSC_FLAGS} || code=$?; done`;
  const command = `${prepare} && bins=$PWD/node_modules/.bin && cd ${shellQuote(`./${app}`)} && pwd -P && { ${COMPILER}; code=0; ${each}; exit $code; }`;
  const { exitCode, output } = await workspace.run(command, { signal, timeoutMs: TSC_TIMEOUT_MS });
  const [folder = ''] = output.split('\n', 1);
  const errors = [...output.replaceAll(`"${folder}/`, '"').matchAll(TSC_ERROR)].map(
    ([, path, line, message = '']): AppProblem => ({
      ...(path && { path: posix.join(app, path), line: Number(line) }),
      message: message.replace(/\s+/g, ' '),
      severity: 'warning',
    }),
  );
  if (exitCode === 0 || (exitCode !== undefined && errors.length > 0)) return errors;
  throw new Error(`The type checker ${exitCode === undefined ? 'did not finish' : 'failed'}. ${tail(output, 500)}`);
}
