import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BuildloopError, type Template } from '@buildloop/core';
import type { BuildInfo } from 'e2b';
import type { Account } from './account.js';
import type { Settings } from './options.js';
import { INSTALLING, templateName, templateRecipe } from './template-recipe.js';

const POLL_MS = 250;
const LOG_TAIL_CHARS = 4_000;

/** E2B ends a build, begun or not, when another of the same name starts. Only its words tell that from a failure. */
const SUPERSEDED = /build was cancell?ed|not in waiting state/i;

export type BuildEnding = 'ready' | 'superseded';

export interface Build {
  template: Template;
  settings: Settings;
  /** Stops the wait. E2B goes on with a build that has begun. */
  signal?: AbortSignal;
  onProgress(message: string): void;
}

/** Builds the E2B template for a project template. Throws `install_failed`. */
export async function runBuild(account: Account, build: Build): Promise<BuildEnding> {
  const { template, settings, onProgress } = build;
  const name = templateName(template, settings);
  const deadline = AbortSignal.timeout(settings.installTimeoutMs);
  const signal = AbortSignal.any([deadline, ...(build.signal ? [build.signal] : [])]);
  let tail = '';
  const receive = (line: string): void => {
    tail = `${tail}${line}\n`.slice(-LOG_TAIL_CHARS);
    if (line.includes(INSTALLING)) onProgress(INSTALLING);
  };

  onProgress('Building a sandbox template on E2B. This happens only once.');
  const failure = await account
    .explaining('build the E2B template', async () =>
      follow(account, await begin(account, name, build, signal), receive, signal),
    )
    .catch((error: unknown) => {
      build.signal?.throwIfAborted();
      if (SUPERSEDED.test(String(error))) return String(error);
      if (!deadline.aborted) throw error;
      return `took more than ${settings.installTimeoutMs / 1000} s`;
    });
  if (!failure) return 'ready';
  if (SUPERSEDED.test(failure)) return 'superseded';
  const message = `Building the E2B template ${name} ${failure}. Check the template's package.json, and that E2B can reach its image and npm's registry.`;
  throw new BuildloopError('install_failed', `${message}\n${tail.toWellFormed().trim()}`, { retryable: true });
}

async function begin(
  account: Account,
  name: string,
  { template, settings }: Build,
  signal: AbortSignal,
): Promise<BuildInfo> {
  const folder = await mkdtemp(join(tmpdir(), 'buildloop-e2b-'));
  try {
    const recipe = await templateRecipe(account, template, settings, folder);
    const options = { ...account.connection, cpuCount: settings.cpus, memoryMB: settings.memoryMb, signal };
    return await account.sdk.Template.buildInBackground(recipe, name, options);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Says how the build failed, if it did. The SDK's own wait throws one class for that and for a refused request. */
async function follow(
  account: Account,
  build: BuildInfo,
  receive: (line: string) => void,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { sdk, connection } = account;
  for (let logsOffset = 0; ; ) {
    const { status, reason, logEntries } = await sdk.Template.getBuildStatus(build, {
      ...connection,
      logsOffset,
      signal,
    });
    logsOffset += logEntries.length;
    for (const { message } of logEntries) receive(message);
    if (status === 'ready') return undefined;
    if (status !== 'error') await sleep(POLL_MS, undefined, { signal });
    // The log comes in pages, and its end is what explains a failure.
    else if (logEntries.length === 0) return `failed (${account.reasonOf(reason ?? 'no reason was given')})`;
  }
}
