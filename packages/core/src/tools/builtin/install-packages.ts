import { z } from 'zod';
import type { Workspace } from '../../ports/workspace.js';
import type { Tool } from '../define-tool.js';
import { defineProjectTool } from '../define-tool.js';
import { outputOrThrow } from './reports.js';

// A registry name with an optional version or range. An option, path, URL or git address does not pass.
const PACKAGE_SPEC = /^(?:@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*(?:@(?!\.)(?:[\w.^~<>=*|+-]| (?=[\d^~<>=|]|- ))+)?$/i;
const isRegistrySpec = (spec: string): boolean => PACKAGE_SPEC.test(spec) && !/\.(?:tgz|tar|tar\.gz)$/i.test(spec);

export const installPackages: Tool = defineProjectTool({
  name: 'install_packages',
  description:
    'Add npm packages to the project. Name all that you need in one call, before you import them. ' +
    'To remove one, use the package manager with bash.',
  input: z.object({
    packages: z
      .array(z.string().max(300).refine(isRegistrySpec, 'must be one package name, such as zod or date-fns@4'))
      .min(1)
      .max(50)
      .describe('Names, each with an optional @version'),
    dev: z.boolean().optional().describe('Add them as development dependencies'),
  }),
  access: 'exclusive',
  repeatable: true,
  async execute({ packages, dev = false }, { workspace, signal, progress }) {
    const result = await workspace.addPackages(packages, { dev, signal, onOutput: progress });
    const output = outputOrThrow(result, 'The registry may be out of reach. Try once more, or do without the package.');
    const installed = await Promise.all(packages.map((spec) => withVersion(workspace, spec)));
    return `Installed ${installed.join(', ')}.\n${output.trim()}`.trimEnd();
  },
});

/** The model must know which major version to write for. */
async function withVersion({ files, preview }: Workspace, spec: string): Promise<string> {
  const name = spec.replace(/(?<=.)@.*/, '');
  try {
    const { version } = JSON.parse(
      new TextDecoder().decode(await files.read(`${preview.folder ?? '.'}/node_modules/${name}/package.json`)),
    );
    return `${name}@${version}`;
  } catch {
    return spec;
  }
}
