// npm run bench -- imports [part of a name…]. Each project is imported, edited by a scripted model, clicked, built and broken.
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { browserCheck, findChromium } from '../packages/browser-check/dist/index.js';
import { Orchestrator } from '../packages/core/dist/index.js';
import { scriptedModel } from '../packages/core/dist/testing.js';
import { localSandbox } from '../packages/sandbox-local/dist/index.js';
import { PROJECTS } from './imports/projects.mjs';
import { stepsFor, tryImport } from './imports/trial.mjs';

const wanted = process.argv.slice(2);
const executablePath = findChromium();
const browser = await chromium.launch({ executablePath });

for (const project of PROJECTS.filter(
  ({ name }) => wanted.length === 0 || wanted.some((part) => name.includes(part)),
)) {
  const root = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
  const folder = join(root, 'source');
  await mkdir(folder);
  const builder = new Orchestrator({
    models: { default: scriptedModel(stepsFor(project)) },
    sandbox: localSandbox({ root: join(root, 'sandboxes') }),
    browser: browserCheck(),
  });
  try {
    await tryImport(project, { builder, browser, folder });
    console.log(`${project.name}: passed`);
  } catch (error) {
    console.log(`${project.name}: FAILED. ${error.stack}`);
    process.exitCode = 1;
  }
  await builder.close();
  await rm(root, { recursive: true, force: true });
}
await browser.close();
