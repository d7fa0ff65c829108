import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type CreateSandboxOptions, defineProjectType, type Template } from '@buildloop/core';
import { afterEach, onTestFinished } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { TEMPLATE } from '../../core/src/testing/sandbox-conformance-fixtures.js';
import { type E2bSandboxOptions, e2bSandbox } from '../src/index.js';
import { useStandIn } from './use-stand-in.js';

export {
  file,
  list,
  preview,
  serve,
  sh,
  start,
  TEMPLATE,
  textOf,
} from '../../core/src/testing/sandbox-conformance-fixtures.js';

export const CREATE = /^POST \/v2\/sandboxes$/;
export const START = /Process\/Start$/;

/** The stand-in, and providers on it. Each test begins with no sandboxes. */
export function useProviders() {
  const standIn = useStandIn();
  afterEach(() => Promise.all(standIn.alive().map((id) => standIn.machineOf(id).kill())));

  function provider(options: E2bSandboxOptions = {}, makeRoom?: CreateSandboxOptions['makeRoom']) {
    const made = e2bSandbox({ ...standIn.options, ...options });
    onTestFinished(() => made.close());
    const progress: string[] = [];
    return {
      progress,
      create: (template: Template = TEMPLATE, projectId = 'app') =>
        made.create({ projectId, template, onProgress: (message) => progress.push(message), makeRoom }),
      connect: (id: string) => made.connect(id, { makeRoom }),
      close: () => made.close(),
    };
  }
  return { standIn, provider };
}

/** A project type that needs no registry. Its dev server answers with `index.html`. */
export async function plainType(installCommand = 'mkdir node_modules') {
  const folder = await tempFolder();
  await writeFile(join(folder, 'index.html'), 'hello');
  await writeFile(join(folder, 'package.json'), '{}');
  const server = `require("http").createServer((_, response) => response.end(require("fs").readFileSync("index.html")))
    .listen(process.env.PORT, () => console.log("http://localhost:" + process.env.PORT))`;
  return defineProjectType({ name: 'plain', template: { folder }, installCommand, devCommand: `node -e '${server}'` });
}
