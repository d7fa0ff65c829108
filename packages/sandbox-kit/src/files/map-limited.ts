import { TimeSlices } from './time-slices.js';

/** Enough to keep Node's file threads busy, and too few to hold up the host's own work or use up descriptors. */
const CONCURRENCY = 8;

/** Maps a few items at a time. After a failure it starts no more, and rejects once those in progress have ended. */
export async function mapLimited<Item, Result>(items: Item[], map: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  const failures: unknown[] = [];
  const queue = items.entries();
  const slices = new TimeSlices();
  const work = async (): Promise<void> => {
    for (const [index, item] of queue) {
      await slices.pause();
      if (failures.length > 0) return;
      results[index] = await map(item);
    }
  };
  await Promise.all(Array.from({ length: CONCURRENCY }, () => work().catch((error) => failures.push(error))));
  if (failures.length > 0) throw failures[0];
  return results;
}
