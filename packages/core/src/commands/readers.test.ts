import { expect, it } from 'vitest';
import { collect, entryTypes, ofType, scriptedBuilder, until } from '../../test/runs.js';

it('lets a run go on when its handle is detached', async () => {
  const question = { name: 'ask_user', input: { question: 'Which theme?' } };
  const { builder } = scriptedBuilder([{ calls: [question] }, { text: 'Done.' }]);
  const first = await builder.send({ projectId: 'habits', prompt: 'Go' });
  const [{ questionId }] = ofType(await until(first, 'run_parked'), 'question');

  first.detach();
  expect((await first.result).error).toEqual({ code: 'closed', message: expect.stringContaining('detached') });

  const second = await builder.activeRun('habits');
  await builder.answer({ projectId: 'habits', questionId, answer: 'Dark' });
  expect(await second.result).toMatchObject({ status: 'completed' });
  expect(entryTypes(await collect(first)).at(-1)).toBe('run_parked');
});
