import { expect, it, onTestFinished } from 'vitest';
import { projectId } from '../../../test/projects.js';
import { until } from '../../../test/runs.js';
import { Orchestrator } from '../../index.js';
import { memorySandbox, scriptedModel } from '../../testing/index.js';

const KEY = 'sk_test_51Hx0rchard';
const request = (name: string) => ({ calls: [{ name: 'request_secret', input: { name, reason: 'For payments.' } }] });

async function asked(saveSecret?) {
  const vault = {};
  const served = [];
  const provider = memorySandbox();
  const model = scriptedModel([request('VITE_STRIPE_KEY'), request('STRIPE_KEY'), { text: 'Done.' }]);
  const builder = new Orchestrator({
    models: { default: model },
    sandbox: {
      ...provider,
      async create(options) {
        const sandbox = await provider.create(options);
        const spawn = sandbox.spawn.bind(sandbox);
        sandbox.spawn = (command, given) => served.push(given.env.STRIPE_KEY) && spawn(command, given);
        return sandbox;
      },
    },
    secrets: () => ({ ...vault }),
    saveSecret: saveSecret ?? (({ name, value }) => Object.assign(vault, { [name]: value })),
  });
  onTestFinished(() => builder.close());
  const run = await builder.send({ projectId, prompt: 'Take payments' });
  const question = (await until(run, 'run_parked')).find(({ type }) => type === 'question');
  const answer = (text: string) => builder.answer({ projectId, questionId: question.questionId, answer: text });
  const recorded = async () => JSON.stringify([await builder.projects.history(projectId), model.requests]);
  return { vault, served, run, question, answer, recorded };
}

it('gives the value to the host and the dev server, and never to the log or the model', async () => {
  const { vault, served, run, question, answer, recorded } = await asked();
  expect(question).toMatchObject({ secret: 'STRIPE_KEY', question: 'The app needs STRIPE_KEY. For payments.' });
  await answer(` ${KEY}\n`);
  expect((await run.result).status).toBe('completed');
  await expect(answer('sk_late')).rejects.toMatchObject({ code: 'question_closed' });

  expect([vault, served]).toEqual([{ STRIPE_KEY: KEY }, [undefined, KEY]]);
  expect(await recorded()).toMatch(/would put it in the page.*It is process\.env\.STRIPE_KEY/);
  expect(await recorded()).not.toMatch(/sk_test|sk_late/);
});

it('stays open when the host cannot save the value, and can be skipped', async () => {
  const { run, answer, recorded } = await asked(({ value }) => Promise.reject(new Error(`No room for ${value}`)));
  await expect(answer(KEY)).rejects.toMatchObject({ message: 'The secret could not be saved. Try again.' });
  await answer('Skip');
  expect((await run.result).status).toBe('completed');
  expect(await recorded()).toContain('The user has not given it');
});
