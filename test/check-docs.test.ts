import { spawnSync } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { tempFolder } from './support/machine.js';

const block = (info: string, code: string): string[] => [`\`\`\`${info}`, code, '```'];

it('the docs check names the line of each wrong sample and dead link, and no other', async () => {
  const root = await tempFolder();
  const pages = {
    'README.md': ['# Fine', '[a](docs/fine.md#the-send-call) [b](#fine) [c](docs) [d](https://example.com/#x)'],
    'docs/fine.md': [
      '## The `send` call',
      ...block('ts limit.ts', 'export const limit = 5;'),
      ...block('ts', "import { limit } from './limit.js'; await builder.projects.list({ limit });"),
      ...block('sh', 'npm test'),
    ],
    'docs/guides/links.md': ['[a](gone.md)', '[b](../fine.md#gone)', '[c](#gone)', '![d](gone.png)'],
    'docs/escapes.md': [
      ...block('ts', 'builder.send(5 as any);'),
      ...block('ts', '// @ts-nocheck'),
      ...block('ts', "const options = JSON.parse('{}');"),
      ...block('', 'builder.gone();'),
    ],
    'CONTRIBUTING.md': block('js', "await builder.send({ projectId, promt: 'A shop' });"),
    'packages/core/README.md': block('ts', "import { Gone } from '@buildloop/core';"),
    'packages/core/src/send.ts': [
      '/**',
      ' * @example',
      ...block('ts', 'await builder.abort(projectId);').map((line) => ` * ${line}`),
      ' * @example',
      ...block('ts', 'await builder.stop(projectId);').map((line) => ` * ${line}`),
      ' */',
      '/** @example builder.stop() */',
    ],
    'examples/app/README.md': ['Text', '', ...block('tsx', '\nconst frame = <iframe src={5} />;')],
  };
  for (const [path, lines] of Object.entries(pages)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), lines.join('\n'));
  }

  const script = fileURLToPath(new URL('../scripts/check-docs.mjs', import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, [script, root], { encoding: 'utf8' });

  expect(status).toBe(1);
  expect(stderr.trim().split('\n').sort()).toEqual(
    [
      /^CONTRIBUTING.md:2: .*'promt'/,
      /^docs\/escapes.md:10: Mark the block/,
      /^docs\/escapes.md:2: .*type any/,
      /^docs\/escapes.md:5: .*@ts-nocheck/,
      /^docs\/escapes.md:8: .*type any/,
      /^docs\/guides\/links.md:1: .* gone.md /,
      /^docs\/guides\/links.md:2: .* ..\/fine.md#gone /,
      /^docs\/guides\/links.md:3: .* #gone /,
      /^docs\/guides\/links.md:4: .* gone.png /,
      /^examples\/app\/README.md:5: .*'number'/,
      /^packages\/core\/README.md:2: .*'Gone'/,
      /^packages\/core\/src\/send.ts:11: .*fenced block/,
      /^packages\/core\/src\/send.ts:8: .*'stop'/,
    ].map((line) => expect.stringMatching(line)),
  );
});
