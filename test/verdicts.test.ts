import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { BROKEN } from '../bench/verdicts/broken.mjs';
import { HEALTHY } from '../bench/verdicts/healthy.mjs';
import { judge, wordsOf } from '../bench/verdicts/judge.mjs';
import { checkedProject } from './support/checked-project.js';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';

const quick = (apps) => apps.filter((app) => app.quick).map((app) => [app.name, app]);

describe.runIf(has('Chromium', chromiumPath))("the quick part of the benchmark's apps", { timeout: 600_000 }, () => {
  const cleanUps = [];
  let project: Awaited<ReturnType<typeof checkedProject>>;
  beforeAll(async () => {
    project = await checkedProject([], {}, (cleanUp) => cleanUps.unshift(cleanUp));
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });

  it.each(quick(BROKEN))('%s is not working', async (_, app) => {
    const verdict = await judge(project.builder, app);
    expect([wordsOf(verdict), verdict.status, project.errors.splice(0)]).toEqual([
      expect.stringMatching(app.says),
      expect.not.stringMatching('working'),
      [],
    ]);
  });

  it.each(quick(HEALTHY))('%s is working', async (_, app) => {
    const { status, reasons, warnings, evidence } = await judge(project.builder, app);
    const others = warnings.filter((warning) => !warning.includes('no saved flow'));
    expect([reasons, others, status, project.errors.splice(0)]).toEqual([[], [], 'working', []]);
    expect(evidence.checks).toEqual(expect.arrayContaining(['flows', 'controls', 'build', 'assets']));
  });
});
