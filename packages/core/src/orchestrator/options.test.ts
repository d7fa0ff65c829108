import { expect, it } from 'vitest';
import { AgentLoop, ContextManager, creditGate, Orchestrator, ToolRegistry } from '../index.js';
import { memorySandbox, scriptedModel } from '../testing/index.js';

const models = { default: scriptedModel([]) };

it.each([
  ['gate', (more) => new Orchestrator({ models, sandbox: memorySandbox(), ...more })],
  ['system', (more) => new Orchestrator({ models, sandbox: memorySandbox(), ...more })],
  ['maxTurn', (more) => new AgentLoop({ models, ...more })],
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
