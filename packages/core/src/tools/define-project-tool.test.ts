import { expect, it } from 'vitest';
import { z } from 'zod';
import { DONE } from '../../test/loops.js';
import { projectId, prompt } from '../../test/projects.js';
import { ofType, scriptedBuilder } from '../../test/runs.js';
import { defineProjectTool, ToolRegistry } from '../index.js';

const sign = defineProjectTool({
  name: 'sign',
  description: 'Says who is building.',
  input: z.object({}),
  readOnly: true,
  async execute(_, { workspace, projectId, runId, actor }) {
    return { projectId, runId, actor, hasApp: (await workspace.files.list()).length > 0 };
  },
});
const CALL = { calls: [{ name: 'sign' }] };

it("tells a tool its project, run and actor, in a researcher's call too", async () => {
  const research = { calls: [{ name: 'spawn_subagent', input: { tasks: ['Look'] } }] };
  const { builder, model } = scriptedBuilder([CALL, research, CALL, { text: 'Seen.' }, DONE], { tools: [sign] });
  const { events } = await prompt(builder, { actor: { id: 'team' } });

  const { runId } = ofType(events, 'run_started')[0];
  const outputs = [1, 3].map((at) => JSON.parse(model.requests[at].messages.at(-1).content[0].output));
  expect(outputs).toEqual(Array(2).fill({ projectId, runId, actor: { id: 'team' }, hasApp: true }));
});

it('fails a call that has no project', async () => {
  const [result] = await new ToolRegistry([sign]).execute([
    { type: 'tool_call', callId: 'a', name: 'sign', input: {} },
  ]);
  expect(result).toMatchObject({ isError: true, output: expect.stringContaining('needs a project') });
});

it('refuses a definition with no execute', () => {
  expect(() => defineProjectTool({ name: 'a', description: '', input: z.object({}) })).toThrow('`execute` must be');
});
