import { spawnSync } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { tempFolder } from './support/machine.js';

it('the import check names each import that runs the wrong way, and no other', async () => {
  const root = await tempFolder();
  const files = {
    'packages/core/package.json': '{}',
    'packages/core/src/loop/fine.ts': "import '../protocol/events.js'; import 'node:fs';",
    'packages/core/src/ports/upward.ts': "import type { Loop } from '../loop/loop.js';",
    'packages/core/src/tools/sideways.ts': "export * from '../live/mirror.js';",
    'packages/core/src/tools/vendor.ts': "await import('@ai-sdk/openai');",
    'packages/core/src/protocol/node.ts': "import 'node:fs';",
    'examples/app/package.json': '{ "dependencies": { "@buildloop/core": "*" } }',
    'examples/app/src/fine.ts': "import '@buildloop/core/testing';",
    'examples/app/src/deep.ts': "import '@buildloop/core/dist/index.js';",
    'examples/app/src/relative.ts': "import '../../../packages/core/src/index.js';",
  };
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), content);
  }

  const script = fileURLToPath(new URL('../scripts/check-imports.mjs', import.meta.url));
  const { status, stderr } = spawnSync(process.execPath, [script, root], { encoding: 'utf8' });

  expect(status).toBe(1);
  expect(stderr.match(/\w+(?=\.ts imports)/g)?.sort()).toEqual([
    'deep',
    'node',
    'relative',
    'sideways',
    'upward',
    'vendor',
  ]);
});
