import { z } from 'zod';
import type { Tool } from '../define-tool.js';
import { defineProjectTool } from './project-tool.js';
import { outputOrThrow } from './reports.js';

// A registry name with an optional version or range. An option, path, URL or git address does not pass.
const PACKAGE_SPEC = /^(?:@[a-z0-9][\w.-]*\/)?[a-z0-9][\w.-]*(?:@(?!\.)(?:[\w.^~<>=*|+-]| (?=[\d^~<>=|]|- ))+)?$/i;

export const installPackages: Tool = defineProjectTool({
  name: 'install_packages',
  description: 'Add npm packages to the project. Name all that you need in one call, before you import them.',
  input: z.object({
    packages: z
      .array(z.string().max(300).regex(PACKAGE_SPEC, 'must be one package name, such as zod or date-fns@4'))
      .min(1)
      .max(50)
      .describe('Names, each with an optional @version'),
    dev: z.boolean().optional().describe('Add them as development dependencies'),
  }),
  access: 'exclusive',
  async execute({ packages, dev = false }, { workspace, signal, progress }) {
    const result = await workspace.addPackages(packages, { dev, signal, onOutput: progress });
    const output = outputOrThrow(result, 'The registry may be out of reach. Try once more, or do without the package.');
    return `Installed ${packages.join(', ')}.\n${output.trim()}`.trimEnd();
  },
});
