import { expect, it } from 'vitest';
import { AgentLoop, ContextManager, creditGate, Orchestrator, ToolRegistry } from '../index.js';
import { memorySandbox, scriptedModel } from '../testing/index.js';

const models = { default: scriptedModel([]) };

it.each([
  ['gate', (more) => new Orchestrator({ models, sandbox: memorySandbox(), ...more })],
  ['system', (more) => new Orchestrator({ models, sandbox: memorySandbox(), ...more })],
  ['maxTurn', (more) => new AgentLoop({ models, ...more })],
  ['fallbak', (more) => new AgentLoop({ models: { ...models, ...more } })],
  ['retries', (more) => new AgentLoop({ models, retry: more })],
  ['abortSignal', (more) => new AgentLoop({ models }).run({ prompt: 'Go', ...more })],
  ['autoupgrade', (more) => new ContextManager(more)],
  ['maxOutput', (more) => new ToolRegistry([], more)],
  ['debit', (more) => creditGate({ balance: () => 1, ...more })],
])('refuses the option %s, which would do nothing', (name, make) => {
  expect(() => make({ [name]: 'x' })).toThrow(`Unrecognized key: "${name}"`);
});

it('refuses a prompt whose actor is misspelt, which would run for nobody', async () => {
  const builder = new Orchestrator({ models, sandbox: memorySandbox() });
  await expect(builder.send({ projectId: 'a', prompt: 'Go', actr: { id: 'team' } })).rejects.toThrow('"actr"');
  await builder.close();
});

it.each([
  ['afer', (builder, more) => builder.events('a', more).next()],
  ['drain', (builder, more) => builder.close(more)],
  ['kind', (builder, more) => builder.projects.create({ projectId: 'b', ...more })],
  ['checkpoint', (builder, more) => builder.projects.fork('a', { projectId: 'b', ...more })],
  ['startsWith', (builder, more) => builder.projects.list(more)],
  ['type', (builder, more) => builder.projects.history('a', more)],
  ['until', (builder, more) => builder.checkpoints.diff('a', { from: 'c', ...more })],
])("refuses a command's option %s, which would do nothing", async (name, command) => {
  const builder = new Orchestrator({ models, sandbox: memorySandbox() });
  await expect(command(builder, { [name]: 'x' })).rejects.toThrow(`Unrecognized key: "${name}"`);
  await builder.close();
});

it('reads files at a whole checkpoint, but refuses a misspelt one', async () => {
  const builder = new Orchestrator({ models, sandbox: memorySandbox() });
  await builder.projects.create({ projectId: 'a', files: { 'a.txt': 'old' } });
  const [first] = await builder.checkpoints.list('a');
  await builder.files.write('a', 'a.txt', 'new');

  expect(String(Buffer.from(await builder.files.read('a', 'a.txt', first)))).toBe('old');
  await expect(builder.files.read('a', 'a.txt', { checkpoint: first.checkpointId })).rejects.toThrow('checkpointId');
  await builder.close();
});

it.each(['.', '..'])('refuses the project id "%s", which no route could name', async (projectId) => {
  const builder = new Orchestrator({ models, sandbox: memorySandbox() });
  await expect(builder.projects.create({ projectId })).rejects.toMatchObject({ code: 'invalid_input' });
  await builder.close();
});
