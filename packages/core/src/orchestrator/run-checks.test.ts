import { expect, it, vi } from 'vitest';
import { DONE } from '../../test/loops.js';
import { prompt, watchedProvider } from '../../test/projects.js';
import { lastWords, ofType, scriptedBuilder, write } from '../../test/runs.js';
import { defineProjectType, webProject } from '../index.js';

const withChecks = (steps, checks, options = {}) =>
  scriptedBuilder(steps, { projectTypes: [defineProjectType({ ...webProject, checks })], ...options });

const hasLicence = {
  name: 'licence',
  async run({ workspace, changedFiles }) {
    const texts = await Promise.all(changedFiles.map((path) => workspace.files.read(path)));
    return changedFiles.flatMap((path, index) =>
      Buffer.from(texts[index]).includes('MIT') ? [] : { path, line: 1, message: 'It has no licence line.' },
    );
  },
};

it("a failed check is the model's next message, later checks wait, and the repair is billed as one", async () => {
  const later = { name: 'later', run: vi.fn(() => []) };
  const steps = [{ calls: [write('a.ts')] }, DONE, { calls: [write('a.ts', '// MIT')] }, DONE];
  const { builder, model } = withChecks(steps, [hasLicence, later]);
  const { status, events } = await prompt(builder);

  expect([status, later.run.mock.calls.length]).toEqual(['completed', 1]);
  expect(lastWords(model.requests[2])).toMatch(/^<check_failed>.*"licence".*a\.ts:1: It has no licence line/s);
  expect(ofType(events, 'usage').map(({ purpose }) => purpose)).toEqual([
    'building',
    'building',
    'self_repair',
    'building',
  ]);
});

it('the same problem gets three retries, and then ends the run', async () => {
  const { builder, model } = withChecks([{ calls: [write('a.ts')] }, DONE, DONE, DONE, DONE], [hasLicence]);
  expect((await prompt(builder)).error).toMatchObject({
    code: 'retry_limit',
    message: expect.stringContaining('licence'),
  });
  model.assertDone();
});

it('a run that fails a check on its last turn has not completed', async () => {
  const { builder } = withChecks([{ calls: [write('a.ts')] }, DONE], [hasLicence], { maxTurns: 2 });
  expect((await prompt(builder)).status).toBe('max_turns');
});

it('a run that changes nothing but its notes is not checked', async () => {
  const { builder } = withChecks([{ calls: [write('.mana/memory.md')] }, DONE], [hasLicence]);
  expect((await prompt(builder)).status).toBe('completed');
});

it("a check that throws is the host's to hear of, and not the model's", async () => {
  const broken = { name: 'broken', run: () => Promise.reject(new Error('A bug')) };
  const { builder, errors } = withChecks([{ calls: [write('a.ts')] }, DONE], [broken]);
  expect([(await prompt(builder)).status, errors]).toMatchObject(['completed', [{ message: 'A bug' }]]);
});

it('a check during which the sandbox is lost runs again in the next', async () => {
  const { sandbox, made } = watchedProvider();
  const run = () => (made.length === 1 ? made[0].destroy().then(() => [{ message: 'Nothing is there.' }]) : []);
  const { builder } = withChecks([{ calls: [write('a.ts')] }, DONE], [{ name: 'look', run }], { sandbox });
  expect([(await prompt(builder)).status, made.length]).toEqual(['completed', 2]);
});
