import { expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { projectId, prompt } from '../../test/projects.js';
import { scriptedBuilder, until } from '../../test/runs.js';

it.each([
  ['an answer with no heading', '## Plan', 'Why that', { text: 'It is simple.' }, true],
  ['an answer from a model that uses no headings', '1. A list', 'Why that?', { text: 'It is simple.' }, true],
  ['an answer with a comment in its code', '## Plan', 'How?', { text: '```sh\n# install\n```' }, true],
  ['a revision under a bold line', '## Plan', 'Drop accounts', { text: '**Revised plan**\n\nNo accounts.' }, false],
  ['a revision that is a list', '## Plan', 'Drop accounts', { text: '1. No accounts' }, false],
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

it.each([
  ['steer', {}],
  ['send', { mode: 'auto' }],
])('%s(%j) revises a plan whose build never began, and builds once a plan has been built', async (command, options) => {
  const { builder } = scriptedBuilder([{ text: '## Plan' }, { fault: 'auth' }, { text: '## Smaller' }, DONE, DONE]);
  const approve = async ({ planId }) => (await builder.approvePlan({ projectId, planId })).result;
  const reply = async () => {
    const { seq: after } = await builder.projects.get(projectId);
    await builder[command]({ projectId, prompt: 'Make it smaller', ...options });
    return (await until(builder.events(projectId, { after }), 'run_finished')).at(-1).plan;
  };
  await approve((await prompt(builder, { mode: 'plan' })).plan);
  const revised = await reply();
  await approve(revised);
  expect([revised.text, await reply()]).toEqual(['## Smaller', undefined]);
});
