import { expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { projectId, prompt } from '../../test/projects.js';
import { scriptedBuilder, until } from '../../test/runs.js';

it.each([
  ['an answer with no heading', '## Plan', 'Why that', { text: 'It is simple.' }, true],
  ['an answer from a model that uses no headings', '1. A list', 'Why that?', { text: 'It is simple.' }, true],
  ['a failed revision', '## Plan', 'Add tags', { fault: 'auth' }, true],
  [
    'a revision that was asked for as a question',
    '## Plan',
    'Can it have tags?',
    { text: 'Yes.\n\n## New plan' },
    false,
  ],
  ['a revision with no headings', '1. A list', 'Add tags', { text: '1. A list\n2. Tags' }, false],
])('after %s, whether the first plan can be approved', async (_what, text, reply, step, stands) => {
  const { builder } = scriptedBuilder([{ text }, step, DONE]);
  const { plan } = await prompt(builder, { mode: 'plan' });
  const { events } = await prompt(builder, { mode: 'plan', prompt: reply });

  expect(events.findLast(({ type }) => type === 'plan').planId === plan.planId).toBe(stands);
  const approving = builder.approvePlan({ projectId, planId: plan.planId }).then((run) => run.result);
  if (stands) expect((await approving).status).toBe('completed');
  else await expect(approving).rejects.toMatchObject({ code: 'plan_closed' });
});

it('a plan that has been built does not come back with a later failure', async () => {
  const { builder } = scriptedBuilder([{ text: '## Plan' }, DONE, { fault: 'auth' }]);
  const { plan } = await prompt(builder, { mode: 'plan' });
  await (await builder.approvePlan({ projectId, planId: plan.planId })).result;
  expect((await prompt(builder, { mode: 'plan' })).events.map(({ type }) => type)).not.toContain('plan');
});

it('steer() revises a plan whose build never began', async () => {
  const { builder } = scriptedBuilder([{ text: '## Plan' }, { fault: 'auth' }, { text: '## Smaller' }]);
  const { plan } = await prompt(builder, { mode: 'plan' });
  await (await builder.approvePlan({ projectId, planId: plan.planId })).result;
  const { seq: after } = await builder.projects.get(projectId);
  await builder.steer({ projectId, prompt: 'Make it smaller' });
  expect((await until(builder.events(projectId, { after }), 'run_finished')).at(-1).plan.text).toBe('## Smaller');
});
