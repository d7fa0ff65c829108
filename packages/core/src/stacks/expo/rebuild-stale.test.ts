import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { runInNewContext } from 'node:vm';
import { describe, expect, it, vi } from 'vitest';
import { REBUILD_STALE } from './rebuild-stale.js';

/** Runs the program on a stand-in for Metro's calculator, with timers that fire only when told to. */
function standIn(build) {
  class DeltaCalculator extends EventEmitter {}
  DeltaCalculator.prototype.getDelta = build;
  const timers = [];
  runInNewContext(REBUILD_STALE, {
    require: () => ({ default: DeltaCalculator }),
    setTimeout: (wake) => timers.push(wake),
  });
  return { metro: new DeltaCalculator(), timers };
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
    const { metro, timers } = standIn(build);

    const delta = metro.getDelta();
    await nextTurn();
    timers[0]();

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
