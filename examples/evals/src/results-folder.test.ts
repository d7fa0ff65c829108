import { expect, it } from 'vitest';
import { tempFolder } from '../../../test/support/machine.js';
import { ResultsFolder } from './results-folder.js';

const work = { turns: 1, inputTokens: 1, outputTokens: 1, costUsd: null, estimated: false, ms: 1 };
const rowOf = (name: string) => ({
  ...{ key: name, case: name, model: 'scripted', runs: [], tasks: [], tasksPassed: 0, verdict: null, agrees: null },
  ...{ builder: work, judge: work, screenshots: {} },
});

it('keeps an outdated row from the command that resumes a fresh start, too', async () => {
  const folder = new ResultsFolder(await tempFolder());
  const casesIn = async (isOutdated) =>
    (await folder.open(expect.unreachable, isOutdated)).map((row) => row.case).sort();
  await casesIn(() => false);
  for (const name of ['quiz', 'shop', 'todo']) await folder.saveBuild(rowOf(name), undefined);

  expect(await casesIn((row) => row.case !== 'todo')).toEqual(['todo']);
  await folder.saveBuild(rowOf('quiz'), undefined);
  expect(await casesIn(() => false)).toEqual(['quiz', 'todo']);
});
