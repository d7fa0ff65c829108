import { scriptedModel } from '@buildloop/core/testing';
import { describe, expect, it } from 'vitest';
import { openPage } from './support/browser.js';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import { bash, realProject, write } from './support/real-project.js';

const DONE = { text: 'Done.' };
const TAILWIND = '@import "tailwindcss";\n';
const component = (name: string, markup: string, imports = '') => [
  { calls: [write(`src/${name}.tsx`, `${imports}export default function ${name}() {\n  return ${markup};\n}\n`)] },
  DONE,
];
const sheetHas = (url: string, rule: string) => async () =>
  (await (await fetch(`${url}/src/theme.css`)).text()).includes(rule);

/** Holds the sheet until the file `go` is there. `plugins` puts `hold` before or after Tailwind. */
const holdingConfig = (plugins: string) => `import { existsSync, writeFileSync } from 'node:fs';
import tailwindcss from '@tailwindcss/vite';

async function transform(_code, id) {
  if (!id.endsWith('/src/theme.css')) return;
  writeFileSync('node_modules/held', '');
  while (!existsSync('node_modules/go')) await new Promise((wake) => setTimeout(wake, 20));
}

const hold = { name: 'hold', enforce: 'pre', transform };
export default { plugins: [${plugins}] };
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

  it.each([
    ['a class', 'tailwindcss(), hold', component('App', '<p className="underline">Soup</p>')[0], '.underline'],
    ['the sheet', 'hold, tailwindcss()', { calls: [write('src/theme.css', `${TAILWIND}.soup { top: 0 }`)] }, '.soup'],
  ])('cover a change to %s that comes while they are first being built', async (_what, plugins, change, rule) => {
    const { prompt } = await realProject(
      scriptedModel([
        { calls: [write('vite.config.ts', holdingConfig(plugins)), bash('sleep 1')] },
        { calls: [{ name: 'restart_preview' }] },
        { calls: [bash('until [ -e node_modules/held ]; do sleep 0.05; done')] },
        change,
        { calls: [bash('sleep 1; touch node_modules/go; sleep 1')] },
        DONE,
      ]),
    );
    const { url, all } = await prompt('A page');

    expect(all('tool_result').filter(({ isError }) => isError)).toEqual([]);
    await expect.poll(sheetHas(url, rule)).toBe(true);
  });

  it.each(['theme', 'parts'])(
    'keep failing while %s.css is broken, and do not fall back to the last good ones',
    async (name) => {
      const sheets = { theme: `${TAILWIND}@import "./parts.css";\n`, parts: '.soup { top: 0 }\n' };
      const adding = (rule: string) => [{ calls: [write(`src/${name}.css`, sheets[name] + rule)] }, DONE];
      const { prompt } = await realProject(
        scriptedModel([
          { calls: [write('src/parts.css', sheets.parts), write('src/theme.css', sheets.theme)] },
          DONE,
          ...adding('h1 { @apply text-nothing; }'),
          ...adding('.stew { top: 0 }'),
        ]),
      );
      const { url } = await prompt('Style it');
      await expect.poll(sheetHas(url, '.soup')).toBe(true);

      await prompt('Break it');
      const status = async () => (await fetch(`${url}/src/theme.css`)).status;
      await expect.poll(status).toBe(500);
      expect([await status(), await status()]).toEqual([500, 500]);

      await prompt('Fix it');
      await expect.poll(sheetHas(url, '.stew')).toBe(true);
    },
  );
});
