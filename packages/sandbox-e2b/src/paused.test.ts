import { describe, expect, it, onTestFinished } from 'vitest';
import { TEMPLATE, useProviders } from '../test/fixtures.js';
import { withStandIn } from '../test/use-stand-in.js';
import { e2bSandbox } from './index.js';

const DAY = 86_400_000;

describe.runIf(withStandIn)('a paused sandbox on the stand-in', () => {
  const { standIn, provider } = useProviders();
  function bare() {
    const made = e2bSandbox(standIn.options);
    onTestFinished(() => made.close());
    return made;
  }

  it('is removed once it has been paused for its time, which is a day if its store was in memory', async () => {
    async function pausedFor(days: number, creating) {
      const sandbox = await creating;
      await sandbox.stop();
      standIn.sandboxes.get(sandbox.id).endAt = Date.now() - days * DAY;
      return sandbox.id;
    }
    const [usual, forEver] = [provider(), provider({ keepPausedMs: Number.POSITIVE_INFINITY })];
    const kept = [await pausedFor(99, forEver.create()), await pausedFor(29, usual.create())];
    await pausedFor(2, bare().create({ projectId: 'a', template: TEMPLATE, forgottenAt: 'close', onProgress() {} }));
    await pausedFor(31, usual.create());

    kept.push((await provider().create()).id);
    await expect.poll(() => standIn.alive()).toEqual(kept);
  });

  it('is not woken for a caller who wants it only if it is awake', async () => {
    const sandbox = await provider().create();
    expect((await bare().connect(sandbox.id, { onlyIfAwake: true }))?.id).toBe(sandbox.id);
    await sandbox.stop();

    expect(await bare().connect(sandbox.id, { onlyIfAwake: true })).toBeUndefined();
    expect(standIn.machineOf(sandbox.id).state).toBe('paused');
  });
});
