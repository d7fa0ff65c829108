import { builtInChecks } from '../../checks/built-in.js';
import { majorOf } from '../manifest.js';
import { inFolder, runScript } from '../package-manager.js';
import type { Profile } from '../profile.js';
import type { StackParts } from '../project-type.js';
import { scriptCommand, scriptStack } from '../script/stack.js';
import { listRoutes } from './list-routes.js';
import { loadPages } from './load-pages.js';

/** From this version on, the dev server keeps to a folder of its own. */
const BUILDS_BESIDE_DEV = 16;
const ENDS_IN_NEXT = /\bnext(?: dev)?(?: -[^&|;]*)?$/;

const CHECKS = builtInChecks(loadPages, { listRoutes, buildTool: 'next' });
const CHECKS_WITHOUT_BUILD = builtInChecks(loadPages, { listRoutes });

/** With `output: 'export'` the result is a static site. Otherwise it is what `next start` needs beside the packages. */
const COPY = `if [ out/index.html -nt "$into" ]; then cp -RL out/. "$into"; else
  tar -chf - --exclude=.next/cache --exclude=.next/dev --exclude=.next/standalone --exclude='.next/trace*' \\
    $(ls -d .next public package.json package-lock.json pnpm-lock.yaml yarn.lock bun.lock next.config.* 2>/dev/null) | tar -xf - -C "$into"; fi`;

export function nextStack(profile: Profile): StackParts {
  const { script, manifest, folder } = profile;
  const isDisturbedByBuild = (majorOf(manifest, 'next') ?? BUILDS_BESIDE_DEV) < BUILDS_BESIDE_DEV;
  const build = `NEXT_TELEMETRY_DISABLED=1 ${runScript(profile, 'build')} || exit\n${COPY}`;
  const ownServer = scriptStack(profile);
  return {
    ...ownServer,
    // The last port and host name win.
    devCommand:
      script && ENDS_IN_NEXT.test(script.command)
        ? scriptCommand(profile, script, ['-H', '"$HOST"', '-p', '"$BUILDLOOP_PORT"'])
        : ownServer.devCommand,
    restartsOnEdits: false,
    buildCommand: (into) => `mkdir -p ${into} && into=$PWD/${into} && (${inFolder(folder, build)})`,
    checks: isDisturbedByBuild ? CHECKS_WITHOUT_BUILD : CHECKS,
    isDisturbedByBuild,
  };
}
