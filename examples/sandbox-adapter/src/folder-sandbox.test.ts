import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Orchestrator } from '@buildloop/core';
import { sandboxConformance, scriptedModel } from '@buildloop/core/testing';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { folderSandbox } from './folder-sandbox.js';

const root = mkdtempSync(join(tmpdir(), 'folder-sandbox-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

for (const { name, run } of sandboxConformance(() => folderSandbox(root))) it(name, run);

// The suite's template needs no registry, so only this shows that npm and Vite work.
it('builds and previews a web app', async () => {
  const content = 'export default function App() {\n  return <h1>Hello from a folder</h1>;\n}\n';
  const write = { name: 'write_file', input: { path: 'src/App.tsx', content } };
  const model = scriptedModel([{ calls: [write] }, { text: 'Done.' }]);
  const builder = new Orchestrator({ models: { default: model }, sandbox: folderSandbox(root) });
  onTestFinished(() => builder.close());

  const { status, error, verdict } = await (await builder.send({ projectId: 'hello', prompt: 'A greeting' })).result;
  expect(error).toBeUndefined();
  expect(status).toBe('completed');
  expect(verdict).toMatchObject({ reasons: [], warnings: ["No browser ran the app's pages."] });

  const { url } = await builder.projects.openPreview('hello');
  expect(await (await fetch(`${url}/src/App.tsx`)).text()).toContain('Hello from a folder');
  await builder.close();
  await expect(fetch(url)).rejects.toThrow();
});
