import { execFileSync, spawnSync } from 'node:child_process';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scriptedModel } from '@buildloop/core/testing';
import { describe, expect, it } from 'vitest';
import { tempFolder } from './support/machine.js';
import { has } from './support/needs.js';
import { bash, edit, realProject, write } from './support/real-project.js';
import { tether } from './support/tether.js';

const DONE = { text: 'Done.' };
const text = async (url: string) => (await fetch(url)).text();

async function deleteSandbox(root: string) {
  const [id = '', ...leftOver] = await readdir(join(root, 'projects'));
  expect(leftOver).toEqual([]);
  await rm(join(root, 'projects', id), { recursive: true, maxRetries: 5 });
  return join(root, 'projects', id);
}

const ODD_FILES = [
  `mkdir odd && cd odd && printf '\\x00\\xff\\xfe\\r\\n' > logo.bin && echo 'echo hi' > run.sh && chmod 750 run.sh &&
   ln -s logo.bin link && echo crème > café.txt && echo 1 > a && echo 2 > b && echo 3 > gone && cd .. &&
   echo .env >> .gitignore && echo A=1 > .env && chmod 600 .env`,
  'cd odd && rm a b gone ../tsconfig.json && mkdir a b && echo 4 > a/in && echo 5 > b/in',
  'rm -r odd/b && echo 6 > odd/b',
].map((command) => ({ calls: [bash(command)] }));

/** Prints the kind, mode and bytes of each of them. */
const INSPECT = `node -e "
  const fs = require('fs');
  for (const path of ['.env', ...fs.readdirSync('odd', { recursive: true }).sort().map((name) => 'odd/' + name)]) {
    const stat = fs.lstatSync(path);
    if (stat.isSymbolicLink()) console.log(path, '->', fs.readlinkSync(path));
    if (stat.isFile()) console.log(path, (stat.mode & 0o700).toString(8), fs.readFileSync(path, 'hex'));
  }
  console.log('tsconfig', fs.existsSync('tsconfig.json'), (fs.statSync('odd/run.sh').mode & 0o777).toString(8));
"`;
const INSPECTED = `.env 600 413d310a
odd/a/in 600 340a
odd/b 600 360a
odd/café.txt 600 6372c3a86d650a
odd/link -> logo.bin
odd/logo.bin 600 00fffe0d0a
odd/run.sh 700 6563686f2068690a
tsconfig false 750`;

describe('checkpoints on the real local sandbox', { timeout: 300_000 }, () => {
  it('restore what bash made, when the folder is deleted between runs and in mid-command', async () => {
    const { hold, alive, release, env } = await tether();
    const model = scriptedModel([
      ...ODD_FILES,
      DONE,
      { calls: [bash(INSPECT)] },
      DONE,
      { calls: [bash(`${hold}; ${INSPECT}`)] },
      { calls: [bash(INSPECT)] },
      DONE,
    ]);
    const { root, prompt } = await realProject(model, { env });
    await prompt('Make odd files');

    const deleted = await deleteSandbox(root);
    // As a dev server without isolation may.
    await mkdir(join(deleted, 'app/node_modules/.vite'), { recursive: true });
    const between = await prompt('Look');
    expect(between.all('tool_result')).toMatchObject([{ isError: false, output: expect.stringContaining(INSPECTED) }]);
    expect(await text(`${between.url}/odd/café.txt`)).toBe('crème\n');

    const running = prompt('Look again');
    await expect.poll(alive).toBe(1);
    await deleteSandbox(root);
    release();
    const during = await running;
    expect(during.status).toBe('completed');
    expect(during.all('tool_result')).toMatchObject([
      { output: expect.stringMatching(/^Interrupted|sandbox was replaced/) },
      { isError: false, output: expect.stringContaining(INSPECTED) },
    ]);
    expect(during.changedFiles).toEqual([]);
    expect(during.all('preview_url')).toHaveLength(2);
    expect(await text(`${during.url}/odd/café.txt`)).toBe('crème\n');
    model.assertDone();
  });

  it('reinstall changed dependencies after a restore', async () => {
    const add = [
      write('greet/package.json', '{ "name": "greet", "version": "1.0.0" }'),
      write('greet/index.js', "module.exports = 'hello from greet';"),
      edit('package.json', '"dependencies": {', '"dependencies": { "greet": "file:greet",'),
    ];
    const { root, prompt } = await realProject(
      scriptedModel([{ calls: add }, DONE, { calls: [bash(`node -p "require('greet')"`)] }, DONE]),
    );
    await prompt('Add a package');
    await deleteSandbox(root);

    expect((await prompt('Use it')).all('tool_result')[0]?.output).toContain('hello from greet');
  });

  it('revert what the preview serves, and build it for production unless it is broken', async () => {
    const title = (from: string, to: string) => ({ calls: [edit('index.html', from, to)] });
    const { builder, prompt } = await realProject(
      scriptedModel([title('New app', 'Soup'), DONE, title('Soup', 'Bread'), DONE]),
    );
    const soup = (await prompt('Soup')).all('checkpoint').at(-1)?.checkpointId ?? '';
    const { url } = await prompt('Bread');
    expect(await text(url)).toContain('<title>Bread');

    await builder.checkpoints.revert('app', soup);
    await expect.poll(() => text(url)).toContain('<title>Soup');

    const site = new Map((await builder.projects.build('app')).map(({ path, bytes }) => [path, Buffer.from(bytes)]));
    const page = String(site.get('index.html'));
    expect(page).toContain('<title>Soup');
    const assets = [...page.matchAll(/"\/(assets\/[^"]+)"/g)].map(([, path]) => path);
    expect(assets.map((path) => site.has(path) && path.split('.').at(-1)).sort()).toEqual(['css', 'js']);

    await builder.files.write('app', 'src/App.tsx', 'export default function App( {');
    await expect(builder.projects.build('app')).rejects.toMatchObject({
      code: 'build_failed',
      message: expect.stringContaining('App.tsx'),
    });
  });

  it.runIf(has('Python 3', spawnSync('python3', ['-V']).status === 0))(
    "export a zip that Python's zipfile reads with the same bytes and modes",
    async () => {
      const { builder, prompt } = await realProject(scriptedModel([...ODD_FILES, DONE]));
      await prompt('Make odd files');
      const zip = join(await tempFolder(), 'app.zip');
      await writeFile(zip, await builder.projects.exportZip('app', { includeEnv: true }));

      const script = `import hashlib, json, sys, zipfile
z = zipfile.ZipFile(sys.argv[1])
print(json.dumps({i.filename: [i.external_attr >> 16, hashlib.sha256(z.read(i)).hexdigest()] for i in z.infolist()}))`;
      const unpacked = JSON.parse(execFileSync('python3', ['-c', script, zip], { encoding: 'utf8' }));
      const stored = (await builder.files.list('app')).map(({ path, link, mode, hash }) => [
        path,
        [(link ? 0o120000 : 0o100000) | mode, hash],
      ]);
      expect(unpacked).toEqual({ ...Object.fromEntries(stored), 'README.md': [0o100644, expect.any(String)] });
      expect([unpacked['odd/run.sh'][0], unpacked['odd/link'][0]]).toEqual([0o100750, 0o120777]);
    },
  );

  it('give bash a secret, which no event, entry or model request holds', async () => {
    const SECRET = 'sk-test-4f9a1c77e2b0';
    // The second copy arrives in two chunks.
    const command = 'echo "length $(printf %s "$KEY" | wc -c) $KEY"; echo "$KEY" | { head -c 9; sleep 0.2; cat; }';
    const model = scriptedModel([{ calls: [bash(command)] }, DONE]);
    const { builder, prompt } = await realProject(model, { secrets: () => ({ KEY: SECRET }) });
    const { events, all } = await prompt(`My key is ${SECRET}`);

    const streamed = all('tool_output').reduce((sum, { delta }) => sum + delta, '');
    for (const output of [streamed, all('tool_result')[0]?.output]) expect(output).toMatch(/length +20 /);
    expect(JSON.stringify([streamed, events, await builder.projects.history('app'), model.requests])).not.toContain(
      SECRET,
    );
  });
});

it.runIf(process.platform === 'linux')('reports a file whose name is not UTF-8', { timeout: 300_000 }, async () => {
  const { prompt } = await realProject(scriptedModel([{ calls: [bash(String.raw`touch $'caf\xe9.txt'`)] }, DONE]));
  expect((await prompt('Go')).all('checkpoint').at(-1)?.skipped).toEqual([
    { path: 'caf\uFFFD.txt', reason: 'Its name is not UTF-8. Rename it.' },
  ]);
});
