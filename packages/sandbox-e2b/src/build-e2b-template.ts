import { BuildloopError, type LoadTemplateOptions, loadTemplate, type ProjectType } from '@buildloop/core';
import { Account } from './account.js';
import { type E2bSandboxOptions, settingsOf } from './options.js';
import { runBuild } from './run-build.js';
import { templateName } from './template-recipe.js';

/**
 * Options for `buildE2bTemplate()`: the options of `e2bSandbox()` except `template`, and the options for loading the
 * project template.
 */
export interface BuildE2bTemplateOptions extends Omit<E2bSandboxOptions, 'template'>, LoadTemplateOptions {}

/**
 * Builds the E2B template for a project type in advance, so that the first project does not wait for the build. An
 * `e2bSandbox()` with the same options finds the E2B template automatically. With different options, pass the returned
 * name as `template`.
 *
 * @returns The name of the E2B template.
 *
 * @example
 * ```ts
 * import { webProject } from '@buildloop/core';
 * import { buildE2bTemplate } from '@buildloop/sandbox-e2b';
 *
 * const name = await buildE2bTemplate(webProject, { onProgress: console.log });
 * ```
 */
export async function buildE2bTemplate(
  projectType: ProjectType,
  options: BuildE2bTemplateOptions = {},
): Promise<string> {
  const { templateCache, signal, onProgress = () => {}, ...rest } = options;
  const settings = settingsOf('buildE2bTemplate()', rest);
  const account = await Account.open(settings);
  const template = await loadTemplate(projectType, { templateCache, signal, onProgress });
  const name = templateName(template, settings);
  if ((await runBuild(account, { template, settings, signal, onProgress })) === 'ready') return name;
  const message = `E2B cancelled the build of ${name}, which happens when another build of the same template starts. Wait for that build to finish, or try again.`;
  throw new BuildloopError('install_failed', message, { retryable: true });
}
