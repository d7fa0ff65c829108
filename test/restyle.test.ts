import { scriptedModel } from '@buildloop/core/testing';
import { describe, expect, it } from 'vitest';
import { openPage } from './support/browser.js';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import { bash, realProject, write } from './support/real-project.js';

const component = (name: string, markup: string, imports = '') => [
  { calls: [write(`src/${name}.tsx`, `${imports}export default function ${name}() {\n  return ${markup};\n}\n`)] },
  { text: 'Done.' },
];
const sheetHas = (url: string, rule: string) => async () =>
  (await (await fetch(`${url}/src/theme.css`)).text()).includes(rule);

/** Holds the sheet, once Tailwind has read the classes, until the file `go` is there. */
const HOLDING_CONFIG = `import { existsSync, writeFileSync } from 'node:fs';
import tailwindcss from '@tailwindcss/vite';

async function transform(_code, id) {
  if (!id.endsWith('/src/theme.css')) return;
  writeFileSync('node_modules/held', '');
  while (!existsSync('node_modules/go')) await new Promise((wake) => setTimeout(wake, 20));
}

export default { plugins: [tailwindcss(), { name: 'hold', enforce: 'pre', transform }] };
`;

describe.runIf(has('Chromium', chromiumPath))("a preview's styles", { timeout: 300_000 }, () => {
  it('cover a file that is written after the one that imports it', async () => {
    const { prompt } = await realProject(
      scriptedModel([
        ...component('App', '<p>Soon</p>'),
        ...component('App', '<main className="italic"><Menu /></main>', "import Menu from './Menu';\n"),
        ...component('Menu', '<h1 className="underline">Soup</h1>'),
      ]),
    );
    const { url } = await prompt('A page');
    const { page } = await openPage(url);
    await page.getByText('Soon').waitFor();

    await prompt('Import a menu');
    await expect.poll(sheetHas(url, '.italic')).toBe(true);
    await prompt('Write the menu');

    const heading = page.getByRole('heading', { name: 'Soup' });
    await expect.poll(() => heading.evaluate((node) => getComputedStyle(node).textDecorationLine)).toBe('underline');
  });

  it('cover a change that comes while they are first being built', async () => {
    const [change, done] = component('App', '<p className="underline">Soup</p>');
    const { prompt } = await realProject(
      scriptedModel([
        { calls: [write('vite.config.ts', HOLDING_CONFIG), bash('sleep 1')] },
        { calls: [{ name: 'restart_preview' }] },
        { calls: [bash('until [ -e node_modules/held ]; do sleep 0.05; done')] },
        change,
        { calls: [bash('sleep 1; touch node_modules/go; sleep 1')] },
        done,
      ]),
    );
    const { url, all } = await prompt('A page');

    expect(all('tool_result').filter(({ isError }) => isError)).toEqual([]);
    await expect.poll(sheetHas(url, '.underline')).toBe(true);
  });
});
