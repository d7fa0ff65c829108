import { createHash } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Template } from '@buildloop/core';
import { environmentFor } from '@buildloop/sandbox-kit';
import type { TemplateClass } from 'e2b';
import type { Account } from './account.js';
import { APP, HOME, STAMP, USER } from './layout.js';
import type { Settings } from './options.js';
import { shellWords } from './shell-words.js';
import { templateArchive } from './template-archive.js';

/** Part of each name. Raise it when templates must be built differently. */
const LAYOUT_VERSION = 1;
const ARCHIVE = 'buildloop-template.tar';
const SCRIPT = 'buildloop-install.sh';

/** The build prints this as its install begins. */
export const INSTALLING = "Installing the template's dependencies.";

const CHECK_NODE = `node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' || { echo 'The image needs Node 20 or later.'; exit 1; }`;

/** Different whenever the build would be, so a template of this name is never out of date. */
export function templateName(template: Template, { image, cpus, memoryMb, env }: Settings): string {
  const inputs = [LAYOUT_VERSION, template.image ?? image, cpus, memoryMb, Object.entries(env).sort()];
  return `buildloop-${template.id}-${createHash('sha256').update(JSON.stringify(inputs)).digest('hex').slice(0, 12)}`;
}

/** The steps that build an E2B template. What they upload is written to `folder`. */
export async function templateRecipe(
  { sdk }: Account,
  template: Template,
  settings: Settings,
  folder: string,
): Promise<TemplateClass> {
  await writeFile(
    join(folder, ARCHIVE),
    await templateArchive(template, { [SCRIPT]: installScript(template, settings) }),
  );
  // The SDK cannot cancel a build, so one that has been given up must end by itself.
  const deadline = `timeout -k 5 ${Math.ceil(settings.installTimeoutMs / 1000)}`;
  return sdk
    .Template({ fileContextPath: folder })
    .fromImage(template.image ?? settings.image)
    .setUser(USER)
    .copy(ARCHIVE, `${HOME}/${ARCHIVE}`, { user: USER })
    .runCmd([`cd ${HOME}`, `tar -xpmf ${ARCHIVE}`, `rm ${ARCHIVE}`, `${deadline} bash ${SCRIPT}`]);
}

/** It travels as a file because E2B logs each step's command, and `env` may hold a registry's token. */
function installScript({ id, installCommand }: Template, { env }: Settings): string {
  const variables = Object.entries({ ...environmentFor('install'), ...env }).map(([name, value]) => `${name}=${value}`);
  return [
    'set -e',
    `rm ${SCRIPT}`,
    CHECK_NODE,
    `echo ${shellWords(INSTALLING)}`,
    `cd ${APP}`,
    `PATH=${APP}/node_modules/.bin:$PATH`,
    `env -- ${shellWords(...variables)} bash --norc -c ${shellWords(installCommand)} 2>&1 < /dev/null`,
    // npm's cache would double the template.
    `rm -rf ${HOME}/.npm`,
    `printf %s ${shellWords(id)} > ${STAMP}`,
  ].join('\n');
}
