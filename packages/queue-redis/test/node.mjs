// A process that uses a queue and a bus, and closes them when its input ends. It uses the built package.
import { once } from 'node:events';
import { redisBus, redisQueue } from '../dist/index.js';

const [url] = process.argv.slice(2);
const [queue, bus] = [redisQueue(url), redisBus(url)];
const inputEnded = once(process.stdin.resume(), 'end');
queue.consume(async (projectId) => {
  console.log(`started ${projectId}`);
  await inputEnded;
});
await bus.subscribe('a', () => {});
console.log('ready');

await inputEnded;
bus.publish('a', { kind: 'draft_wanted' });
const enqueuing = queue.enqueue('last').catch(() => {});
await Promise.all([queue.close(), bus.close(), queue.close(), bus.close(), enqueuing]);
// One turn, for the sockets' handles to be released.
await new Promise((resolve) => setTimeout(resolve));
await new Promise(setImmediate);
console.log(`left: [${process.getActiveResourcesInfo().filter((kind) => kind !== 'PipeWrap')}]`);
