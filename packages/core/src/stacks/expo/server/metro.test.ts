import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { rebuildWhenStale } from './metro.js';

/** Patches a stand-in for Metro's calculator, with timers that fire only when told to. */
function standIn(build) {
  class DeltaCalculator extends EventEmitter {}
  DeltaCalculator.prototype.getDelta = build;
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  rebuildWhenStale(DeltaCalculator.prototype);
  return { metro: new DeltaCalculator() };
}

describe('a failed Metro build', () => {
  it.each(['during', 'just after'])('is made again with no wait, when a change comes %s it', async (when) => {
    const build = vi.fn().mockRejectedValueOnce(new Error('Unable to resolve')).mockResolvedValue('delta');
    const { metro } = standIn(build);

    const delta = metro.getDelta();
    if (when === 'just after') await nextTurn();
    metro.emit('change');
    await nextTurn();

    expect(build).toHaveBeenCalledTimes(2);
    expect(await delta).toBe('delta');
    expect(metro.listenerCount('change')).toBe(0);
  });

  it('is reported when no change comes', async () => {
    const build = vi.fn().mockRejectedValue(new Error('Unexpected token'));
    const { metro } = standIn(build);

    const delta = metro.getDelta();
    await nextTurn();
    vi.runAllTimers();

    await expect(delta).rejects.toThrow('Unexpected token');
    expect(build).toHaveBeenCalledOnce();
  });

  it('is reported when the changes never stop', async () => {
    const build = vi.fn(async () => {
      metro.emit('change');
      throw new Error('Unexpected token');
    });
    const { metro } = standIn(build);

    await expect(metro.getDelta()).rejects.toThrow('Unexpected token');
    expect(build).toHaveBeenCalledTimes(5);
  });
});
