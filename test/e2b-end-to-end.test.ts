import { type BuildEvent, defineTool, Orchestrator, type OrchestratorOptions } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { type E2bSandboxOptions, e2bSandbox } from '@buildloop/sandbox-e2b';
import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { newBrowser } from '../packages/browser-check/test/fixtures.js';
import { plainType, useProviders } from '../packages/sandbox-e2b/test/fixtures.js';
import { withStandIn } from '../packages/sandbox-e2b/test/use-stand-in.js';
import { openPage } from './support/browser.js';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import { bash, edit, write } from './support/real-project.js';

const APP = `import { useState } from 'react';

export default function App() {
  const [cups, setCups] = useState(0);
  return <button type="button" onClick={() => setCups(cups + 1)}>Cafés: {cups}</button>;
}
`;
const DONE = { text: 'Done.' };

describe.runIf(withStandIn)('an orchestrator on the stand-in for E2B', { timeout: 300_000 }, () => {
  const { standIn } = useProviders();
  const current = () => standIn.sandboxes.get(standIn.alive()[0]);
  const toolThat = (name: string, execute: () => Promise<unknown>) =>
    defineTool({
      name,
      description: name,
      input: z.object({}),
      access: 'exclusive',
      execute: () => execute().then(() => 'ok'),
    });

  function project(
    steps: Parameters<typeof scriptedModel>[0],
    options: Partial<OrchestratorOptions>,
    sandboxOptions?: E2bSandboxOptions,
  ) {
    const errors: unknown[] = [];
    const builder = new Orchestrator({
      models: { default: scriptedModel(steps) },
      sandbox: e2bSandbox({ ...standIn.options, ...sandboxOptions }),
      onError: (error) => errors.push(error),
      ...options,
    });
    onTestFinished(() => builder.close());
    async function prompt(text: string) {
      const run = await builder.send({ projectId: 'app', prompt: text, type: options.projectTypes?.[0]?.name });
      const events: BuildEvent[] = [];
      for await (const event of run) events.push(event);
      const result = await run.result;
      expect([result.status, result.error, errors]).toEqual(['completed', undefined, []]);
      return {
        events,
        url: events.findLast((event) => event.type === 'preview_url')?.url ?? '',
        outputs: events.flatMap((event) => (event.type === 'tool_result' ? [event.output] : [])),
      };
    }
    return { builder, prompt };
  }

  it.runIf(has('Chromium', chromiumPath))('checks an app behind a private preview', async () => {
    const crash = write('src/App.tsx', APP.replace('useState(0)', "useState(JSON.parse(''))"));
    const count = [
      { action: 'click', role: 'button' },
      { action: 'expect', target: 'Cafés: 1' },
    ];
    const saveFlow = { name: 'use_app', input: { steps: count, save_as: 'count' } };
    const steps = [{ calls: [crash] }, DONE, { calls: [write('src/App.tsx', APP), saveFlow] }, DONE];
    const { prompt } = project(steps, { browser: newBrowser() }, { privatePreviews: true });
    const { events } = await prompt('Count my coffees');
    expect(events.filter(({ type }) => type === 'check_failed' || type === 'verdict')).toMatchObject([
      { output: expect.stringMatching(/^src\/App\.tsx:4: The page \/ throws/) },
      { status: 'working', flows: [{ name: 'count', status: 'passed' }] },
    ]);
  });

  it.runIf(has('Chromium', chromiumPath))(
    'shows the app, updates it with no reload, and loses nothing when the sandbox is killed in mid-run',
    async () => {
      const { prompt } = project(
        [
          { calls: [write('src/App.tsx', APP)] },
          DONE,
          { calls: [edit('src/App.tsx', 'Cafés', 'Thés')] },
          DONE,
          { calls: [edit('src/App.tsx', 'Thés', 'Matés'), bash('echo by bash > src/note.txt')] },
          { calls: [{ name: 'kill_sandbox' }, write('src/later.txt', 'written later')] },
          { calls: [bash('cat src/note.txt src/later.txt')] },
          DONE,
        ],
        { tools: [toolThat('kill_sandbox', killOnce())] },
      );
      const first = await prompt('Count my coffees');
      const { page, errors } = await openPage(first.url);
      await page.getByRole('button').click();
      await expect.poll(() => page.textContent('button')).toBe('Cafés: 1');

      expect((await prompt('Tea instead')).url).toBe(first.url);
      // The count would be back at 0 after a reload.
      await expect.poll(() => page.textContent('button')).toBe('Thés: 1');
      expect(errors).toEqual([]);

      const third = await prompt('Maté now');
      expect(third.outputs.at(-1)).toContain('by bash\nwritten later');
      expect(third.url).not.toBe(first.url);
      await page.goto(third.url);
      await expect.poll(() => page.textContent('button')).toBe('Matés: 0');
      expect(standIn.alive()).toHaveLength(1);
    },
  );

  function killOnce() {
    let killed: Promise<unknown> | undefined;
    return () => {
      killed ??= current().machine.kill();
      return killed;
    };
  }

  it('pauses an idle project, and resumes the same sandbox with its private preview', async () => {
    const { builder, prompt } = project(
      [
        { calls: [write('index.html', 'changed'), bash('echo kept > ~/outside')] },
        DONE,
        { calls: [bash('cat ~/outside')] },
        DONE,
      ],
      { projectTypes: [await plainType()], idleTimeoutMs: 1_000 },
      { privatePreviews: true },
    );
    const first = await prompt('Start');
    const { id, machine, trafficToken } = current();
    await expect.poll(() => standIn.calls).toContain(`POST /sandboxes/${id}/pause`);
    await expect.poll(() => machine.state).toBe('paused');

    const second = await prompt('Again');
    expect([second.url, second.outputs]).toEqual([first.url, [expect.stringContaining('kept')]]);
    expect(JSON.stringify([first.events, second.events])).not.toContain(trafficToken);

    const { url, headers } = await builder.projects.openPreview('app');
    expect(headers).toEqual({ 'e2b-traffic-access-token': trafficToken });
    expect(url).toBe(first.url);
  });

  it('moves the deadline on for as long as a run lasts', async () => {
    const wait = toolThat('wait', async () => {
      const { endAt } = current();
      await expect.poll(() => current().endAt).toBeGreaterThan(endAt);
    });
    const { prompt } = project([{ calls: [{ name: 'wait' }] }, DONE], {
      projectTypes: [await plainType()],
      idleTimeoutMs: 10_000,
      tools: [wait],
    });
    expect((await prompt('Take your time')).outputs).toEqual(['ok']);
  });
});
