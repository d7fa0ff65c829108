// Builds one checkpoint in a sandbox of its own, and tries the build there. The preview is never touched.
import type { AppBrowser } from '../checks/app-browser.js';
import { builtInChecks } from '../checks/built-in.js';
import { isError } from '../checks/inspect.js';
import { linesOf } from '../checks/report.js';
import type { ProjectData } from '../data/project-data.js';
import { Blobs } from '../files/blobs.js';
import type { LiveProject } from '../live/live-project.js';
import type { LiveProjects } from '../live/live-projects.js';
import { type Build, newBuildFolder } from '../live/production-build.js';
import { noDoubts } from '../log/doubts.js';
import type { ProjectLog } from '../log/project-log.js';
import type { LogState } from '../log/state.js';
import type { AppCheck } from '../ports/app-check.js';
import { FIRST_MIGRATION, flowNameOf } from '../ports/project-paths.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import { Inspector } from '../run/inspector.js';
import { leakIn, privateVariablesOf } from '../secrets/in-build.js';
import type { Secrets } from '../secrets/secrets.js';
import type { ProjectType } from '../stacks/project-type.js';
import { trialCommand } from '../stacks/release/commands.js';
import { loadModules } from '../stacks/vite/check/load-modules.js';
import { servedPart } from './release-files.js';

/** The checks that use the app, and so can judge a build. The others read its source or ask its dev server. */
const ON_A_BUILD = ['api', 'requests', 'page', 'flows', 'privacy', 'controls'];
const NO_PAGE =
  "The production build has no index.html. Only a static site can be published, with a server only if it is from add_backend. For Next.js, set output: 'export'.";
const UNATTENDED_MS = 300_000;

export interface Trial {
  log: ProjectLog;
  type: ProjectType;
  /** As of the checkpoint. */
  state: LogState;
  secrets: Secrets;
  /** For a backend: a new database with its schema. */
  data?: ProjectData;
  lives: LiveProjects;
  browser?: AppBrowser;
  signal: AbortSignal;
  onError(error: unknown): void;
}

/** Gives the build, without what visitors must not have. Throws `publish_failed` if it is not fit to be published. */
export async function buildAndTry(trial: Trial): Promise<{ build: Build; warnings: string[] }> {
  const { log, state, secrets, data, lives, signal, onError } = trial;
  const { tree } = state.files;
  const blobs = new Blobs(log);
  const folder = newBuildFolder();
  const type = { ...trial.type, devCommand: trialCommand(folder, { hasServer: tree.has(FIRST_MIGRATION) }) };
  const nothing = (): void => {};
  const live = await lives.provisioner.openAside(log, type, {
    signal,
    onProgress: nothing,
    owner: {
      ...{ blobs, data, idleTimeoutMs: UNATTENDED_MS, onIdle: nothing, onLost: nothing, onPreviewChange: nothing },
      makeRoom: () => lives.makeRoom(log.projectId),
    },
  });
  try {
    live.setInUse(true);
    live.useSecrets(secrets);
    // Nothing that changes there is saved.
    await live.sync({ state, sync: async () => {}, commit: async () => [] });
    const built = await live.buildInto(folder, signal).catch((error: unknown) => {
      throw hasCode(error, 'build_failed') ? failed(error.message) : error;
    });
    const build = { ...built, pages: servedPart(built.pages) };
    const leak = leakIn(build, [...Object.entries(secrets.env), ...(await privateVariablesOf(tree, blobs))]);
    if (leak) throw failed(leak);
    if (!build.pages.some(({ path }) => path === 'index.html')) throw failed(NO_PAGE);
    return { build, warnings: await tryBuild(live, trial) };
  } finally {
    await live.close('destroy').catch(onError);
  }
}

async function tryBuild(
  live: LiveProject,
  { log, type, state, data, browser, signal, onError }: Trial,
): Promise<string[]> {
  if (!browser) {
    const hasFlows = [...state.files.tree.keys()].some(flowNameOf);
    return [`No browser ran the build's pages${hasFlows ? ' or replayed its flows' : ''}.`];
  }
  const inspector = new Inspector({
    ...{ log, type, browser, onError },
    project: { live, workspace: live.workspace },
    // What has gone wrong in the preview says nothing of this build.
    state: { ...state, doubts: noDoubts() },
    before: () => new Map(),
  });
  const { findings, unfinished } = await inspector.inspect(signal, checksAmong);
  const errors = linesOf(findings.filter(isError));
  const where = data ? ', on a new database that holds only what the migrations insert' : '';
  if (errors.length > 0)
    throw failed([`The production build was tried${where}, and does not work.`, ...errors].join('\n'));
  if (unfinished.length > 0) {
    const message = `The build could not be tested. This is not a problem with the app. The check "${unfinished[0]}" did not finish. Try again.`;
    throw new BuildloopError('publish_failed', message, { retryable: true });
  }
  return linesOf(findings.filter(({ inconclusive }) => inconclusive));
}

/** A type's own know its routes. One whose checks are off is still not published untried. */
function checksAmong(checks: readonly AppCheck[]): AppCheck[] {
  return (checks.length > 0 ? checks : builtInChecks(loadModules)).filter(({ name }) => ON_A_BUILD.includes(name));
}

function failed(message: string): BuildloopError {
  return new BuildloopError('publish_failed', message);
}
