// Compares the time from `send` to `preview_url`, for new projects, with a bare Vite start to its first 200, and gives the
// disk that a new project takes. Both have Vite's dependency cache. `--rounds <number>` sets how many.
import { execFile } from 'node:child_process';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs, promisify } from 'node:util';
import { Orchestrator } from '../packages/core/dist/index.js';
import { scriptedModel } from '../packages/core/dist/testing.js';
import { checkBubblewrap, localSandbox } from '../packages/sandbox-local/dist/index.js';
import { installBare, startVite } from './bare-vite.mjs';
import { printTable, printTimes } from './report.mjs';

const AT_ONCE = 4;
const { rounds } = parseArgs({ options: { rounds: { type: 'string', default: '11' } } }).values;
const root = await mkdtemp(join(tmpdir(), 'buildloop-bench-'));
const bareFolders = Array.from({ length: AT_ONCE + 2 }, (_, index) => join(root, `bare-${index}`));

/** `work` gets a function that starts a new project and gives the time to its preview. They all stay open until it ends. */
async function withBuilder(isolation, options, work) {
  const builder = new Orchestrator({
    models: { default: scriptedModel(Array(AT_ONCE + 2).fill({ text: 'Done.' })) },
    sandbox: localSandbox({ root, isolation }),
    ...options,
  });
  async function newProject() {
    const started = performance.now();
    const run = await builder.send({ projectId: crypto.randomUUID(), prompt: 'Start' });
    for await (const event of run) {
      if (event.type !== 'preview_url') continue;
      const elapsed = performance.now() - started;
      if (!(await fetch(event.url)).ok) throw new Error(`${event.url} does not serve the app.`);
      await run.result;
      return elapsed;
    }
    throw new Error(`No preview: ${JSON.stringify(await run.result)}`);
  }
  return work(newProject).finally(() => builder.close());
}

/** The same for bare Vite. A server goes on compiling after its first answer, so these stay up too. */
async function withBareVite(work) {
  const [folders, servers] = [[...bareFolders], []];
  async function newServer() {
    const server = await startVite(folders.pop());
    servers.push(server);
    return server.startMs;
  }
  return work(newServer).finally(() => Promise.all(servers.map(({ stop }) => stop())));
}

async function untilPoolIsWarm() {
  async function answers() {
    const [project] = await readdir(join(root, 'projects'));
    const port = await readFile(join(root, 'projects', project, 'port'), 'utf8');
    return (await fetch(`http://127.0.0.1:${Number(port)}`, { signal: AbortSignal.timeout(1_000) })).ok;
  }
  for (let looks = 0; !(await answers().catch(() => false)); await sleep(100))
    if (++looks > 600) throw new Error('The warm pool has no server.');
  // The pool finds that out by a request of its own.
  await sleep(500);
}

/** Of a project whose preview is up. `du` counts a reflink as a copy. */
function megabytes(isolation) {
  return withBuilder(isolation, {}, async (newProject) => {
    await newProject();
    const [project] = await readdir(join(root, 'projects'));
    const { stdout } = await promisify(execFile)('du', ['-sk', join(root, 'projects', project)]);
    return ((Number.parseInt(stdout, 10) * 1024) / 1e6).toFixed(1);
  });
}

try {
  const isolations = await checkBubblewrap().then(
    () => ['bubblewrap', 'none'],
    (error) => console.error(error.message) ?? ['none'],
  );
  // This also prepares the template.
  const disk = [];
  for (const isolation of isolations) disk.push([isolation, await megabytes(isolation)]);
  printTable('Disk for a new project', [['Isolation', 'MB'], ...disk]);
  for (const folder of bareFolders) await installBare(root, folder);

  const [first, burst, together] = [{}, {}, {}];
  async function note(table, name, measuring) {
    table[name] = [...(table[name] ?? []), await measuring];
  }
  const timedAs = (name) => async (start) => {
    await note(first, name, start());
    await note(burst, name, start());
    const times = Promise.all(Array.from({ length: AT_ONCE }, start));
    await note(together, name, Math.max(...(await times)));
  };
  for (let round = 0; round < rounds; round++) {
    await withBareVite(timedAs('bare Vite'));
    for (const isolation of isolations) {
      await rm(join(root, 'spares'), { recursive: true, force: true });
      await withBuilder(isolation, {}, timedAs(isolation));
    }
    const fromPool = (newProject) => untilPoolIsWarm().then(newProject);
    await note(first, 'from a warm pool', withBuilder(isolations[0], { warmPool: { web: 1 } }, fromPool));
  }
  // This one also reads the template, and tries what the system allows.
  printTimes("From send to preview_url, for a process's first project", first, 'bare Vite');
  printTimes('In a burst: the next project, straight after', burst, 'bare Vite');
  printTimes(`In a burst: ${AT_ONCE} more at once, to the last preview`, together, 'bare Vite');
} finally {
  await rm(root, { recursive: true, force: true });
}
