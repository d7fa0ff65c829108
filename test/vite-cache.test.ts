import { scriptedModel } from '@buildloop/core/testing';
import { expect, it } from 'vitest';
import { bubblewrapWorks } from './support/machine.js';
import { bash, realProject, write } from './support/real-project.js';

// Without isolation each project has a path of its own, and Vite's cache holds only for one.
it.runIf(bubblewrapWorks)(
  "serves a new project from the template's bundled dependencies, and bundles again for a new import",
  { timeout: 300_000 },
  async () => {
    const look = { calls: [bash('readlink node_modules/.vite/deps || echo own')] };
    const model = scriptedModel([
      look,
      { calls: [write('src/html.ts', "export { renderToString } from 'react-dom/server';\n")] },
      { text: 'Written.' },
      look,
      { text: 'Looked.' },
    ]);
    const { prompt } = await realProject(model);
    const first = await prompt('Start');
    const firstDependencyOf = async (path: string) => {
      const [address] = /\/node_modules\/\.vite\/deps\/[^"']+/.exec(await (await fetch(first.url + path)).text()) ?? [];
      return (await fetch(first.url + address)).text();
    };

    expect(JSON.stringify(first.all('tool_result')[0])).toContain('template');
    const shipped = await firstDependencyOf('/src/main.tsx');
    expect(shipped).toContain('export');
    expect(shipped).not.toContain('sourceMappingURL');

    await expect.poll(() => firstDependencyOf('/src/html.ts')).toContain('renderToString');
    expect(JSON.stringify((await prompt('Look')).all('tool_result')[0])).toMatch(/\bown\b/);
  },
);
