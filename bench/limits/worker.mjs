// Tries one case, and prints what it measured. The refusal comes first, so that its peak of memory is its own.
import { cpuMs } from '../report.mjs';
import { CASES } from './cases.mjs';
import { closeAll } from './fixtures.mjs';

const { limit, prepare, past = limit + 1, edge = true } = CASES[process.argv[2]];

async function tryAt(size) {
  try {
    const attempt = await prepare(size);
    const [start, cpuBefore] = [performance.now(), cpuMs()];
    const { code, message } = await (async () => attempt())().then(
      () => ({}),
      (thrown) => ({ code: thrown.code ?? 'an error with no code', message: thrown.message }),
    );
    return {
      code,
      message,
      ms: performance.now() - start,
      cpuMs: cpuMs() - cpuBefore,
      peakMb: process.resourceUsage().maxRSS / 1024,
    };
  } finally {
    await closeAll();
  }
}

console.log(JSON.stringify({ past: await tryAt(past), edge: edge ? await tryAt(limit) : undefined }));
