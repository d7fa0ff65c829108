import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { toolCalls } from '../../test/tool-harness.js';
import { defineTool, ToolRegistry } from '../index.js';

describe('identical calls in one step', () => {
  const ACCESS = {
    read: ({ at }) => ({ reads: [at] }),
    write: ({ at }) => ({ writes: [at] }),
    shell: 'exclusive',
    plain: undefined,
    look: undefined,
  };

  it.each([
    ['read a, read a', '1 1'],
    ['read a, read b, read a', '1 2 1'],
    ['read a, write b, read a', '1 2 1'],
    ['read a, write a, read a', '1 2 3'],
    ['read a, shell x, read a', '1 2 3'],
    ['write a, write b, write a, write b', '1 2 1 2'],
    ['write a, read a, write a', '1 2 1'],
    ['shell x, read a, shell x', '1 2 1'],
    ['shell x, write a, shell x', '1 2 3'],
    ['shell x, shell y, shell x', '1 2 3'],
    ['plain a, plain a', '1 1'],
    ['plain a, plain b, plain a', '1 2 3'],
    ['look a, look b, look a', '1 2 1'],
    ['plain a, write b, plain a', '1 2 3'],
  ])('%s get the results of runs %s', async (script, expected) => {
    let runs = 0;
    const input = z.object({ at: z.string() });
    const tools = Object.entries(ACCESS).map(([name, access]) =>
      defineTool({ name, description: '', input, access, readOnly: name === 'look', execute: () => ++runs }),
    );
    const calls = toolCalls(script.split(', ').map((words) => [words.split(' ')[0], { at: words.split(' ')[1] }]));
    const results = await new ToolRegistry(tools).execute(calls);

    expect(results.map(({ output }) => output).join(' ')).toBe(expected);
    expect(results.map(({ callId }) => callId)).toEqual(calls.map(({ callId }) => callId));
  });

  it('are identical whatever the order of their fields', async () => {
    const execute = vi.fn();
    const tool = defineTool({ name: 'add', description: '', input: z.object({ a: z.int(), b: z.int() }), execute });
    await new ToolRegistry([tool]).execute(
      toolCalls([
        ['add', { a: 1, b: 2 }],
        ['add', { b: 2, a: 1 }],
      ]),
    );
    expect(execute).toHaveBeenCalledTimes(1);
  });
});
