// One measurement, in a process of its own: worker.mjs <driver> <workload> <port>.
//
// A driver exports run({ baseURL, model, system, prompt, tools, maxTurns, on }), and drains its events into on.text(delta),
// and on.args(delta) or on.file(delta). One that has tools of its own resolves with { files() }.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { cpuMs } from '../report.mjs';
import { toolsOn } from './tools.mjs';
import { source, stepOf, WORKLOADS } from './workloads.mjs';

const [driverName, workloadName, port] = process.argv.slice(2);
const origin = `http://127.0.0.1:${port}`;
Object.assign(process.env, { OPENAI_AGENTS_DISABLE_TRACING: '1', MASTRA_TELEMETRY_DISABLED: '1', MASTRA_OFFLINE: '1' });

const realFetch = fetch;
globalThis.fetch = (input, init) => {
  const url = String(input?.url ?? input);
  return url.startsWith(`${origin}/`)
    ? realFetch(input, init)
    : Promise.reject(new Error(`Not the scripted server: ${url}`));
};

const atStart = cpuMs();
const driver = await import(`./drivers/${driverName}.mjs`);

async function session(model) {
  const files = new Map();
  const seen = { files: () => files, text: 0, args: 0, file: 0, lastText: '' };
  const on = {
    text(delta) {
      seen.text += delta.length;
      seen.lastText = delta;
    },
    args(delta) {
      seen.args += delta.length;
    },
    file(delta) {
      seen.file += delta.length;
    },
  };
  const words = { system: 'You build apps.', prompt: 'Build it.' };
  const maxTurns = WORKLOADS[model].turns + 5;
  return Object.assign(
    seen,
    await driver.run({ baseURL: `${origin}/v1`, model, ...words, tools: toolsOn(files), maxTurns, on }),
  );
}

/** A timing counts only if every delta came and every file is exact. */
async function verify(name, seen) {
  const { turns, files: count, bytes } = WORKLOADS[name];
  const steps = Array.from({ length: turns + 1 }, (_, turn) => stepOf(name, turn));
  const lengthOf = (pieces) => pieces.join('').length;
  const files = [...(await seen.files())];
  const checks = {
    'did not finish': seen.lastText === 'DONE',
    'lost text': seen.text === lengthOf(steps.flatMap(({ text = [] }) => text)),
    'lost deltas': driver.streamsFiles
      ? seen.file === count * bytes
      : seen.args === lengthOf(steps.flatMap(({ calls = [] }) => calls.map(({ args }) => args))),
    'wrote other files': files.length === count && files.every(([path, content]) => content === source(bytes, path)),
  };
  for (const [fault, holds] of Object.entries(checks))
    if (!holds) throw new Error(`${driverName} ${fault} in ${name}.`);
}

async function measure() {
  const first = await session('first_run');
  const firstRunMs = cpuMs() - atStart;
  await verify('first_run', first);
  if (workloadName === 'first_run') return { cpuMs: firstRunMs };

  const { sessions = 1, staggerMs } = WORKLOADS[workloadName];
  const delay = monitorEventLoopDelay({ resolution: 10 });
  if (staggerMs) delay.enable();
  const [before, started] = [cpuMs(), performance.now()];
  const all = await Promise.all(
    Array.from({ length: sessions }, async (_, index) => {
      if (staggerMs) await sleep(index * staggerMs);
      return session(workloadName);
    }),
  );
  const result = {
    cpuMs: cpuMs() - before,
    cores: (cpuMs() - before) / (performance.now() - started),
    rssMb: process.resourceUsage().maxRSS / 1024,
    delayMs: delay.percentile(99) / 1e6,
  };
  for (const seen of all) await verify(workloadName, seen);
  return result;
}

const result = await measure().finally(() => driver.close?.());
if (process.send) process.send(result, () => process.exit());
else console.log(result);
