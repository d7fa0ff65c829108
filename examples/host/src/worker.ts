// A worker: it runs builds from the queue, and listens on no port of its own.
import { BUILDER_VARIABLES, createBuilder } from './builder.js';
import { readConfig } from './config.js';
import { stopSignal } from './stop-signal.js';

const config = readConfig(...BUILDER_VARIABLES, 'ANTHROPIC_API_KEY', 'CONCURRENCY', 'DRAIN_SECONDS');
const stopped = stopSignal();

const builder = createBuilder(config, { concurrency: config.CONCURRENCY });
builder.on('run_finished', ({ status, error }, { projectId }) =>
  console.log(JSON.stringify({ projectId, status, error })),
);
console.log(`Running up to ${config.CONCURRENCY} builds at once`);

await stopped;
console.log(`Draining. Builds that are not done in ${config.DRAIN_SECONDS} s go to another worker`);
await builder.close({ drainMs: config.DRAIN_SECONDS * 1_000 });
