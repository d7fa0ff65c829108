import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { type Call, gate, openProject, settle, toolCalls } from '../../test/tool-harness.js';
import type { Delta } from '../protocol/events.js';
import { type Access, defineTool, type Tool, type ToolContext } from './define-tool.js';
import { type ExecutedCall, ToolRegistry } from './tool-registry.js';

const toolThat = (execute: (context: ToolContext) => unknown, name = 'act'): Tool =>
  defineTool({ name, description: 'Acts.', input: z.object({}), execute: (_input, context) => execute(context) });

async function resultOf(execute: (context: ToolContext) => unknown, maxOutputChars?: number): Promise<ExecutedCall> {
  const [result] = await new ToolRegistry([toolThat(execute)], { maxOutputChars }).execute(toolCalls([['act']]));
  return result as ExecutedCall;
}

describe('a call', () => {
  const lookup = defineTool({
    name: 'lookup',
    description: 'Finds one.',
    input: z.object({ id: z.string().trim(), limit: z.number().default(5) }),
    execute: (input) => input,
  });
  const run = (...calls: Call[]): Promise<ExecutedCall[]> => new ToolRegistry([lookup]).execute(toolCalls(calls));

  it('gets its input as the schema parses it', async () => {
    expect(await run(['lookup', { id: ' a ' }])).toEqual([
      { callId: 'call-0', name: 'lookup', isError: false, output: '{"id":"a","limit":5}' },
    ]);
  });

  it('is told how to correct a wrong name or input, while its siblings run', async () => {
    const [unknown, invalid, fine] = await run(['find'], ['lookup', { limit: [] }], ['lookup', { id: 'a' }]);
    expect(unknown).toMatchObject({ isError: true, output: 'There is no tool named "find". Use one of: lookup.' });
    expect(invalid?.isError).toBe(true);
    expect(invalid?.output).toMatch(
      /\nid: .*expected string.*\nlimit: .*expected number.*\n.*lookup takes id, limit \(optional\)/,
    );
    expect(fine?.isError).toBe(false);
  });

  it.each([
    ['text', 'text'],
    [undefined, ''],
    [{ rows: 1n }, '{ rows: 1n }'],
    ['half \ud83d', 'half \ufffd'],
  ])('gives the model what it returns, case %#', async (value, output) => {
    expect(await resultOf(() => value)).toMatchObject({ isError: false, output });
  });

  it.each([
    [new Error('No such row.'), 'No such row.'],
    ['plain text', 'plain text'],
    [{ status: 404 }, '{"status":404}'],
    [new Error(), 'act failed, and did not say why.'],
  ])('gives the model what it throws, case %#', async (thrown, output) => {
    expect(await resultOf(() => Promise.reject(thrown))).toMatchObject({ isError: true, output });
  });

  it('streams bounded progress, and none after its result', async () => {
    const deltas: Delta[] = [];
    let late = (_text: string): void => {};
    const flood = toolThat(({ progress }) => {
      for (let count = 0; count < 50; count++) progress('x😀'.repeat(1_001));
    }, 'flood');
    const keeper = toolThat(({ progress }) => {
      late = progress;
    });
    const registry = new ToolRegistry([flood, keeper]);
    await registry.execute(toolCalls([['flood'], ['act']]), { emit: (delta) => deltas.push(delta) });
    late('late');

    const texts = deltas.map((delta) => (delta.type === 'tool_output' ? delta.delta : ''));
    expect(texts.every((text) => text.isWellFormed())).toBe(true);
    expect(texts.join('').length).toBeLessThan(100_100);
    expect(texts.at(-1)).toContain('further output is not streamed');
  });
});

describe('a registry', () => {
  it.each([
    [() => new ToolRegistry([toolThat(() => 1), toolThat(() => 2)]), 'Two tools are named "act"'],
    [() => new ToolRegistry([{ name: 'act' } as never]), 'defineTool()'],
    [() => new ToolRegistry({ act: toolThat(() => 1) } as never), 'an array of tools'],
    [() => new ToolRegistry([], { maxOutputChars: 0 }), 'maxOutputChars'],
  ])('refuses misuse, case %#', (make, message) => {
    expect(make).toThrow(message);
  });
});

describe('long output', () => {
  const long = Array.from({ length: 500 }, (_, index) => `row ${index + 1} 😀\0`).join('\n');

  it('goes whole to the host when there is no project', async () => {
    const { output, fullOutput } = await resultOf(() => long, 200);
    expect(output).toMatch(/^row 1 .*characters left out.*row 500 😀\0$/s);
    expect(output.length).toBeLessThan(300);
    expect(fullOutput).toBe(long);
  });

  it.each([
    ['returned', () => long],
    ['thrown', () => Promise.reject(new Error(long))],
  ])('is kept, when %s, where the model can read and search it', async (_how, execute) => {
    const project = await openProject({}, { tools: [toolThat(execute)], maxOutputChars: 1_000 });
    const [result] = await project.step([['act']]);
    const path = /Read or grep (\S+)/.exec(result?.output ?? '')?.[1];

    expect(result?.output).not.toContain('row 250 ');
    expect(await project.ok('read_file', { path, start_line: 250, end_line: 250 })).toContain('250\trow 250 😀');
    expect(await project.ok('grep', { path, pattern: 'row 251' })).toContain(':251:row 251');
    expect(await project.ok('list_files')).toBe('No files found.');
  });

  it('goes to the host when it cannot be saved', async () => {
    const project = await openProject({ '.mana': 'a file' }, { tools: [toolThat(() => long)], maxOutputChars: 200 });
    expect(await project.step([['act']])).toMatchObject([{ isError: false, fullOutput: long }]);
  });
});

describe('the calls of a step', () => {
  /** Starts a step whose calls each end only when told to. */
  function heldStep(accesses: (Access | 'exclusive')[], signal?: AbortSignal) {
    const gates = accesses.map(() => gate());
    const started: number[] = [];
    const tools = accesses.map((access, index) =>
      defineTool({
        name: `t${index}`,
        description: 'Waits.',
        input: z.object({}),
        access: access === 'exclusive' ? access : () => access,
        async execute() {
          started.push(index);
          await gates[index]?.opened;
          return `done ${index}`;
        },
      }),
    );
    const results = new ToolRegistry(tools).execute(toolCalls(tools.map(({ spec }) => [spec.name])), { signal });
    const startedAfter = async (...finished: number[]): Promise<number[]> => {
      for (const index of finished) gates[index]?.open();
      await settle();
      return started.toSorted();
    };
    return { results, startedAfter };
  }

  it.each<[Access, Access]>([
    [{}, {}],
    [{ reads: ['a'] }, { reads: ['a'] }],
    [{ writes: ['a'] }, { writes: ['b'] }],
    [{ writes: ['src/a'] }, { reads: ['src/ab'] }],
  ])('run together with %j and %j, and report in order', async (first, second) => {
    const step = heldStep([first, second]);
    expect(await step.startedAfter()).toEqual([0, 1]);
    await step.startedAfter(1);
    await step.startedAfter(0);
    expect((await step.results).map(({ output }) => output)).toEqual(['done 0', 'done 1']);
  });

  it.each<[Access | 'exclusive', Access | 'exclusive']>([
    [{ writes: ['a'] }, { writes: ['a'] }],
    [{ reads: ['a'] }, { writes: ['a'] }],
    [{ writes: ['src/a'] }, { reads: ['.'] }],
    [{ writes: ['./src/a'] }, { reads: ['src/'] }],
    [{ writes: ['Caf\u00e9'] }, { writes: ['cafe\u0301'] }],
    ['exclusive', {}],
    [{}, 'exclusive'],
  ])('keep their order with %j and %j', async (first, second) => {
    const step = heldStep([first, second]);
    expect(await step.startedAfter()).toEqual([0]);
    expect(await step.startedAfter(0, 1)).toEqual([0, 1]);
  });

  it('wait only for what they conflict with, and all wait at a barrier', async () => {
    const step = heldStep([
      { writes: ['a'] },
      { writes: ['a'] },
      { writes: ['b'] },
      { reads: ['b'] },
      'exclusive',
      {},
      {},
    ]);
    expect(await step.startedAfter()).toEqual([0, 2]);
    expect(await step.startedAfter(2)).toEqual([0, 2, 3]);
    expect(await step.startedAfter(0, 3)).toEqual([0, 1, 2, 3]);
    expect(await step.startedAfter(1)).toEqual([0, 1, 2, 3, 4]);
    expect(await step.startedAfter(4)).toEqual([0, 1, 2, 3, 4, 5, 6]);
  });

  it('each get a true result after an abort, even one that ignores it', async () => {
    const controller = new AbortController();
    const step = heldStep([{}, { writes: ['a'] }, { writes: ['a'] }, 'exclusive'], controller.signal);
    await step.startedAfter(0);
    controller.abort();

    const outputs = (await step.results).map(({ output }) => output.slice(0, 7));
    expect(outputs).toEqual(['done 0', 'Interru', 'Not run', 'Not run']);
    expect(await step.startedAfter(1)).toEqual([0, 1]);
  });
});
