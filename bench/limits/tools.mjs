// What a model passes to its tools, and what they give back.
import { AgentLoop, defineTool, ToolRegistry } from '../../packages/core/dist/index.js';
import { memorySandbox } from '../../packages/core/dist/testing.js';
import { z } from '../../packages/core/node_modules/zod/index.js';
import { callTool, DONE, pathOf, refuse, scripted, text, times, unlessCut } from './fixtures.mjs';

const calling = (name, inputOf, optionsOf) => (size) => {
  const [input, options] = [inputOf(size), optionsOf?.(size)];
  return () => callTool(name, input, options);
};
const holding = (contentOf) => (size) => ({ sandbox: memorySandbox({ files: { 'a.txt': contentOf(size) } }) });
const local = () => ({ local: true });
const succeeding = () => ({
  sandbox: memorySandbox({ onCommand: (_, { kind }) => (kind === 'command' ? {} : undefined) }),
});
/** The most lines that a size can hold, which is what costs memory. */
const blankLines = (size) => '\n'.repeat(size);
const file = { path: 'a.txt' };

const grepping = (count) => async () =>
  unlessCut(
    await callTool('grep', { pattern: 'x', ...file }, holding((lines) => 'x\n'.repeat(lines))(count)),
    /\[Stop.*/,
  );

const researching = (tasksOf) => (size) => {
  const tasks = tasksOf(size);
  const input = { tasks };
  const steps = [{ calls: [{ name: 'spawn_subagent', input }] }, ...times(tasks.length + 1, () => DONE)];
  return () => callTool('spawn_subagent', input, { steps });
};

/** Runs a tool of the host's own in a loop that stands alone, and gives the events. */
async function eventsOf(execute, input = {}) {
  const tools = new ToolRegistry([defineTool({ name: 'own', description: '', input: z.looseObject({}), execute })]);
  const model = scripted([{ calls: [{ name: 'own', input }] }, DONE]);
  const events = [];
  for await (const event of new AgentLoop({ models: { default: model }, tools }).run({ prompt: 'Go' }))
    events.push(event);
  const result = events.find(({ type }) => type === 'tool_result');
  const streamed = events.flatMap(({ type, delta }) => (type === 'tool_output' ? delta : [])).join('');
  return result.isError ? refuse('tool_error', result.output) : { ...result, streamed };
}
const nesting = (depth) => () => eventsOf(() => 'Ran.', `{"a":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`);
const giving = (field) => (size) => async () => unlessCut((await eventsOf(() => text(size)))[field]);
const streaming = (size) => async () => unlessCut((await eventsOf((_, { progress }) => progress(text(size)))).streamed);
/** A cut is made only where it saves more than its note takes, so one character more is not cut. */
const cutPast = (limit) => ({ past: limit + 100, says: /\b100 characters left out/ });

export const tools = [
  ['input nesting', 64, 'tool_error', nesting],
  ['input nesting, a million deep', 64, 'tool_error', nesting, { past: 1e6, edge: false }],
  ['output shown', 32_000, 'cut', giving('output'), cutPast(32_000)],
  ['output kept', 1_000_000, 'cut', giving('fullOutput'), cutPast(1_000_000)],
  ['output streamed', 100_000, 'cut', streaming, { says: /not streamed/ }],
  ['read_file', 5_000_000, 'tool_error', calling('read_file', () => file, holding(blankLines))],
  ['write_file', 5_000_000, 'tool_error', calling('write_file', (size) => ({ ...file, content: blankLines(size) }))],
  [
    'write_file over a file',
    5_000_000,
    'tool_error',
    calling(
      'write_file',
      (size) => ({ ...file, content: 'b\n'.repeat(size / 2).padEnd(size) }),
      holding(() => 'a\n'.repeat(2.5e6)),
    ),
  ],
  [
    'edit_file',
    5_000_000,
    'tool_error',
    calling(
      'edit_file',
      () => ({ ...file, old_string: 'a', new_string: 'bb' }),
      holding((size) => `a${blankLines(size - 2)}`),
    ),
  ],
  [
    'edit_file replacements',
    100_000,
    'tool_error',
    calling(
      'edit_file',
      () => ({ ...file, old_string: 'a', new_string: 'b', replace_all: true }),
      holding((count) => 'a\n'.repeat(count)),
    ),
  ],
  ['path', 1_024, 'tool_error', calling('write_file', (length) => ({ path: pathOf(length), content: 'A' }), local)],
  [
    'name',
    255,
    'tool_error',
    calling('write_file', (length) => ({ path: text(length), content: 'A' }), local),
    { says: /255 bytes|name too long/ },
  ],
  [
    'folder depth',
    64,
    'tool_error',
    calling('write_file', (depth) => ({ path: `${'d/'.repeat(depth)}a`, content: 'A' }), local),
  ],
  ['grep matches', 200, 'cut', grepping],
  ['grep pattern', 1_000, 'tool_error', calling('grep', (length) => ({ pattern: text(length) }))],
  ['glob', 200, 'tool_error', calling('list_files', (length) => ({ glob: text(length) }))],
  ['glob **', 3, 'tool_error', calling('list_files', (count) => ({ glob: '**/a/'.repeat(count) }))],
  ['glob {} groups', 2, 'tool_error', calling('list_files', (count) => ({ glob: '{a,b}'.repeat(count) }))],
  ['glob alternatives', 32, 'tool_error', calling('list_files', (count) => ({ glob: `{${times(count, String)}}` }))],
  ['bash command', 120_000, 'tool_error', calling('bash', (size) => ({ command: `: ${text(size - 2)}` }), local)],
  ['bash timeout', 600_000, 'tool_error', calling('bash', (ms) => ({ command: 'true', timeout_ms: ms }), succeeding)],
  [
    'packages',
    50,
    'tool_error',
    calling('install_packages', (count) => ({ packages: times(count, (index) => `p${index}`) }), succeeding),
  ],
  ['log lines', 500, 'tool_error', calling('read_logs', (lines) => ({ lines }))],
  ['researchers', 4, 'tool_error', researching((count) => times(count, (index) => `Task ${index}`))],
  ["a researcher's task", 20_000, 'tool_error', researching((size) => [text(size)])],
  [
    'question',
    2_000,
    'tool_error',
    calling(
      'ask_user',
      (size) => ({ question: text(size) }),
      () => ({ questionTimeoutMs: 1 }),
    ),
  ],
  [
    "a question's options",
    8,
    'tool_error',
    calling(
      'ask_user',
      (count) => ({ question: 'Which?', options: times(count, String) }),
      () => ({ questionTimeoutMs: 1 }),
    ),
  ],
];
