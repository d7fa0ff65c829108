import { readFile } from 'node:fs/promises';
import { browserCheck } from '@buildloop/browser-check';
import type { ModelRequest } from '@buildloop/core';
import { memorySandbox, scriptedModel } from '@buildloop/core/testing';
import { strFromU8, unzipSync } from 'fflate';
import type { Route } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import {
  chooseFiles,
  drawPng,
  GATE,
  gatedModel,
  pressByKeyboard,
  servePlayground,
  tabTo,
  visit,
} from './support/playground.js';
import { bash, edit, write } from './support/real-project.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const COUNTER = `import { useState } from 'react';
import { title } from './title';

export default function App() {
  ${GATE}
  const [cups, setCups] = useState(0);
  return (
    <main>
      <h1>{title}</h1>
      <button type="button" onClick={() => setCups(cups + 1)}>Cups: {cups}</button>
    </main>
  );
}
`;
const titled = (title: string) => `export const title = '${title}';`;
const counts = (things: string) => ({
  name: 'use_app',
  input: {
    save_as: 'count-one',
    steps: [
      { action: 'click', target: things },
      { action: 'expect', target: `${things}: 1` },
    ],
  },
});
const latestIn = ({ messages }: ModelRequest) => JSON.stringify(messages.at(-1));

describe.runIf(has('Chromium', chromiumPath))('the playground', { timeout: 400_000 }, () => {
  it('takes an app from a prompt to a download, through a question, a reload, an edit and a revert', async () => {
    const { model, script, release } = gatedModel([
      {
        thinking: 'Tea or coffee?',
        calls: [{ name: 'ask_user', input: { question: `Which drink? ${MARKUP}`, options: ['Tea', 'Coffee'] } }],
      },
      {
        text: `**Writing** ${MARKUP} [run](javascript:alert(1)) ![pixel](http://127.0.0.1:9/pixel.png)`,
        calls: [
          write('src/title.ts', titled('Tea')),
          write(`${MARKUP}.txt`, MARKUP),
          write('src/App.tsx', COUNTER),
          counts('Cups'),
        ],
      },
      { text: 'It counts cups.' },
      { calls: [edit('src/App.tsx', 'Cups:', 'Pots:'), counts('Pots')] },
      { text: 'It counts pots.' },
    ]);
    const { url } = await servePlayground(model, {
      checks: true,
      browser: browserCheck({ executablePath: chromiumPath }),
    });
    const { page, errors, button, message, chat, app, editor, file, tab, say, done } = await visit(url);

    await say(`A cup counter ${MARKUP}`);
    await chat.getByRole('heading', { name: `Which drink? ${MARKUP}` }).waitFor();
    const ownAnswer = page.getByRole('textbox', { name: 'Your answer' });
    await ownAnswer.fill('Perhaps cocoa');
    await page.reload();
    expect(await ownAnswer.inputValue()).toBe('Perhaps cocoa');
    await button('Tea').click();

    // The model is held in the middle of its third file, and none of the three is in the project yet.
    await editor.getByText(GATE).waitFor();
    await message.fill('An unsent thought');
    await page.reload();
    await editor.getByText(GATE).waitFor();
    expect(await editor.innerText()).not.toContain('</main>');
    expect(await message.inputValue()).toBe('An unsent thought');
    await file(`${MARKUP}.txt`).click();
    await expect.poll(() => editor.innerText()).toBe(MARKUP);
    release();
    await done('It counts cups.');
    expect(latestIn(script.requests[1])).toContain('answered: Tea');

    expect(await page.getByRole('heading', { level: 1 }).innerText()).toBe(`A cup counter ${MARKUP}`);
    const reply = chat.getByRole('article', { name: 'Reply' }).filter({ hasText: 'Writing' });
    expect(await reply.innerText()).toContain(`Writing ${MARKUP} run pixel`);
    expect(await reply.locator('strong').innerText()).toBe('Writing');
    expect(await reply.getByRole('link').allInnerTexts()).toEqual(['pixel']);
    expect(await page.locator('img:not([src^="data:"], header img)').count()).toBe(0);

    await tab('Preview').click();
    await app.getByRole('button', { name: 'Cups: 0' }).click();
    await app.getByRole('button', { name: 'Cups: 1' }).waitFor();

    await tab('Code').click();
    await file('title.ts').click();
    await editor.getByText('Tea').waitFor();
    await editor.fill(titled('Oolong'));
    await button('Save').waitFor();
    await page.reload();
    await editor.getByText('Oolong').waitFor();
    await editor.press('ControlOrMeta+s');
    await button('Save').waitFor({ state: 'detached' });
    await tab('Preview').click();
    await app.getByRole('heading', { name: 'Oolong' }).waitFor();

    await say('Count pots');
    await done('It counts pots.');
    await app.getByRole('button', { name: /^Pots/ }).waitFor();
    expect(latestIn(script.requests[3])).toContain('Count pots');

    await tab('History').click();
    await page.getByRole('region', { name: 'Version 4' }).getByText('Pots: {cups}').waitFor();
    expect(await page.getByRole('list', { name: 'Flows' }).innerText()).toMatch(/^Count one\s+Changed$/);
    await page.getByText('1 route and 1 control').click();
    await page.getByText('button "Pots: 0" on / responded').waitFor();
    await page.getByRole('option', { name: /Version 3/ }).click();
    await page.getByRole('region', { name: 'Version 3' }).waitFor();
    expect(await page.getByRole('list', { name: 'Flows' }).count()).toBe(0);
    const first = page.getByRole('option', { name: /Version 2/ });
    expect(await first.innerText()).toMatch(/A cup counter <img.*Working/s);
    expect(await first.getByRole('img').getAttribute('src')).toMatch(/^data:image/);
    await first.click();
    await button('Restore this version').click();
    await button('Restore').click();
    await page.getByRole('option', { name: /Restored version 2/ }).waitFor();
    await button('Check now').click();
    await page.getByRole('list', { name: 'Flows' }).getByText('Changed').waitFor();
    await tab('Preview').click();
    await app.getByRole('heading', { name: 'Tea' }).waitFor();
    await app.getByRole('button', { name: /^Cups/ }).waitFor();

    await button('Download').click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.getByRole('menuitem', { name: 'Source code' }).click(),
    ]);
    const zip = unzipSync(await readFile(await download.path()));
    expect([zip['src/App.tsx'], zip['src/title.ts']].map((bytes) => strFromU8(bytes))).toEqual([
      COUNTER,
      titled('Tea'),
    ]);
    expect(Object.keys(zip)).toContain('package.json');

    await page.getByRole('link', { name: 'All projects' }).click();
    await page.getByRole('link', { name: `A cup counter ${MARKUP}` }).waitFor();
    await button('Delete project').click();
    await button('Delete').click();
    await page.getByText('Nothing yet.').waitFor();
    script.assertDone();
    expect(errors).toEqual([]);
  });

  it('builds a plan once it is approved, and runs a weighty command only once it is allowed', async () => {
    const model = scriptedModel([
      { text: '### The steps\n\n1. Write the notes' },
      { fault: 'auth' },
      { calls: [write('notes/a.txt', 'soup')] },
      { calls: [bash('rm -r src')] },
      { calls: [bash('rm -r notes && echo tidied')] },
      { text: 'Tidy.' },
    ]);
    const { url, client } = await servePlayground(model);
    const { page, button, message, chat, say, done, projectId } = await visit(url);
    const paths = async () => (await client.files.list(projectId())).map(({ path }) => path);

    await page.getByRole('radio', { name: 'Plan' }).click();
    await say('Some notes');
    await page.getByRole('region', { name: 'Plan' }).getByRole('heading', { name: 'The steps' }).waitFor();
    expect(latestIn(model.requests[0])).toContain('<plan_mode>');
    await button('Approve and build').click();
    await chat.getByRole('heading', { name: 'The run failed' }).waitFor();
    await button('Approve and build').click();

    const card = page.getByRole('region', { name: 'Run: do you allow it?' });
    await card.getByText('rm -r src').waitFor();
    expect(await chat.innerText()).toContain('Approved the plan');
    await page.getByRole('radio', { name: 'Build', checked: true }).waitFor();
    await card.getByRole('textbox').fill('That is the app');
    await page.reload();
    await button('Deny').click();
    await card.getByText('rm -r notes').waitFor();
    expect(latestIn(model.requests[4])).toContain('That is the app');
    expect(await paths()).toEqual(expect.arrayContaining(['notes/a.txt', 'src/App.tsx']));

    await page.setViewportSize({ width: 1_280, height: 480 });
    await page.reload();
    await message.fill('A long thought\n'.repeat(6));
    const isUncovered = (allow: Element) => {
      const { x, y, width, height } = allow.getBoundingClientRect();
      return allow.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    await expect.poll(() => button('Allow').evaluate(isUncovered)).toBe(true);
    await button('Allow').click();
    await done('Tidy.');
    expect(await paths()).not.toContain('notes/a.txt');
    await button(/^Ran rm -r notes/).click();
    expect(await chat.locator('pre').last().innerText()).toContain('tidied');
  });

  it('steers, queues and cancels during a run, and on Stop gives back what was waiting', async () => {
    const { model, script, release } = gatedModel([
      { calls: [write('a.ts', `${GATE} // first`)] },
      { text: 'Steered.' },
      { calls: [write('b.ts', `// second ${GATE} and more`)] },
    ]);
    const { url } = await servePlayground(model);
    const { page, button, message, chat, editor, say } = await visit(url);
    const waiting = page.getByRole('list', { name: 'Waiting messages' }).getByRole('listitem');

    await say('Begin');
    await editor.getByText(GATE).waitFor();
    await say('Make it blue');
    await say('Never mind this', 'Alt+Enter');
    await message.fill('Then add a footer');
    await button('Queue').click();
    await expect
      .poll(() => waiting.allTextContents())
      .toEqual(['Next stepMake it blue', 'Next runNever mind this', 'Next runThen add a footer']);
    await waiting.nth(1).getByRole('button').click();
    await expect.poll(() => waiting.count()).toBe(2);
    await expect.poll(() => message.inputValue()).toBe('Never mind this');
    release();

    await editor.getByText('// second').waitFor();
    expect(script.requests.slice(1).map(latestIn)).toEqual([
      expect.stringContaining('Make it blue'),
      expect.stringContaining('Then add a footer'),
    ]);
    expect(JSON.stringify(script.requests)).not.toContain('Never mind');

    await say('One');
    await page.getByRole('radio', { name: 'Plan' }).click();
    await say('Two');
    await expect.poll(() => waiting.allTextContents()).toEqual(['Next stepOne', 'Next runTwoPlan']);
    await page.getByRole('radio', { name: 'Build' }).click();
    await message.fill('Three');
    await button('Stop').click();
    await chat.getByText('Stopped. The steps').waitFor();
    expect(await message.inputValue()).toBe('One\n\nTwo\n\nThree');
    expect(await page.getByRole('radio', { name: 'Plan' }).isChecked()).toBe(true);
    script.assertDone();
  });

  it('gives the model picked, pasted and dropped images, the host’s instructions and AGENTS.md', async () => {
    const model = scriptedModel([{ text: 'Seen.' }, { text: 'Noted.' }]);
    const { url } = await servePlayground(model);
    const { page, button, message, chat, editor, tab, say, done } = await visit(url);
    const attachment = (number: number) => page.getByRole('img', { name: `Attachment ${number}` });
    const hand = (how: 'paste' | 'drop', png: Buffer) =>
      message.evaluate(
        (box, { how, bytes }) => {
          const data = new DataTransfer();
          data.items.add(new File([new Uint8Array(bytes)], 'a.png', { type: 'image/png' }));
          const init = { bubbles: true, clipboardData: data, dataTransfer: data };
          box.dispatchEvent(how === 'paste' ? new ClipboardEvent(how, init) : new DragEvent(how, init));
        },
        { how, bytes: [...png] },
      );

    await chooseFiles(page, () => button('Attach images').click(), {
      'photo.png': await drawPng(page, 9_000, 900),
      'broken.png': 'no image',
    });
    await page.getByText('broken.png is not an image').waitFor();
    await attachment(1).waitFor();
    const [pasted, dropped] = [await drawPng(page, 20, 20), await drawPng(page, 30, 30)];
    await hand('paste', pasted);
    await attachment(2).waitFor();
    await hand('drop', dropped);
    await attachment(3).waitFor();
    await page.reload();
    await attachment(3).waitFor();
    await say('Like these');
    await done('Seen.');

    expect(model.requests[0].system).toContain('narrow chat');
    expect(model.requests[0].messages[0].content.filter(({ type }) => type === 'image')).toMatchObject([
      { mediaType: 'image/jpeg' },
      { data: pasted.toString('base64') },
      { data: dropped.toString('base64') },
    ]);
    expect(await chat.getByRole('img', { name: 'Attachment 1' }).evaluate((image) => image.naturalWidth)).toBe(1_568);

    await tab('Code').click();
    await button('Project instructions').click();
    await page.getByRole('textbox', { name: 'Contents of AGENTS.md' }).waitFor();
    await editor.fill('Write in Welsh.');
    await button('Discard').waitFor();
    await button('Save').click();
    await button('Delete this file').waitFor();
    await say('Go on');
    await done('Noted.');
    expect(latestIn(model.requests[1])).toContain('Write in Welsh.');
  });

  it('shows each kind of upload, saves line endings as they were, and keeps an unsaved edit from the model and a revert', async () => {
    const model = scriptedModel([
      { calls: [write('notes.txt', 'first')] },
      { text: 'One.' },
      { calls: [write('notes.txt', 'second')] },
      { text: 'Two.' },
    ]);
    const { url, client } = await servePlayground(model);
    const { page, button, editor, file, tab, say, done, projectId } = await visit(url);
    const stored = async (path: string) => Buffer.from(await client.files.read(projectId(), path)).toString();

    await say('Notes');
    await done('One.');
    await tab('Code').click();
    await chooseFiles(page, () => button('Upload files').click(), {
      'logo.png': await drawPng(page, 40, 40),
      'data.bin': Buffer.from([0xff, 0xfe, 0, 1]),
      'huge.txt': 'x'.repeat(1_200_000),
      'menú del día.txt': '\uFEFFone\r\ntwo\r\n',
      'mixed.txt': 'one\r\ntwo\n',
    });
    await page.getByText('Uploaded 5 files').waitFor();
    await file('logo.png').click();
    await expect
      .poll(() => page.getByRole('img', { name: 'public/logo.png' }).evaluate((image) => image.naturalWidth))
      .toBe(40);
    await file('data.bin').click();
    await page.getByText('Not a text file').waitFor();
    await file('huge.txt').click();
    await page.getByText('Too large to show here').waitFor();

    for (const [name, expected] of [
      ['menú del día.txt', '\uFEFFone\r\ntwo\r\nthree\r\n'],
      ['mixed.txt', 'one\r\ntwo\nthree\n'],
    ]) {
      await file(name).click();
      await page.getByRole('textbox', { name: `Contents of public/${name}` }).press('ControlOrMeta+End');
      await page.keyboard.type('three\n');
      await button('Save').click();
      await expect.poll(() => stored(`public/${name}`)).toBe(expected);
    }

    await file('notes.txt').click();
    await editor.getByText('first').waitFor();
    await editor.fill('mine');
    await say('Rewrite the notes');
    await done('Two.');
    await page.getByText('This file was changed after you began editing').waitFor();
    expect([await editor.innerText(), await stored('notes.txt')]).toEqual(['mine', 'second']);

    const [template] = await client.checkpoints.list(projectId());
    await client.checkpoints.revert(projectId(), template.checkpointId);
    await page.getByText('This file was deleted after you began editing').waitFor();
    await button('Save mine').click();
    await button('Delete this file').waitFor();
    expect(await stored('notes.txt')).toBe('mine');
  });

  it('offers to fix what the app throws, keeps the app from the API, and outlasts a restart', async () => {
    const app = `export default () => <button type="button" onClick={() => { throw new Error('No kettle'); }}>Boil</button>;`;
    const model = scriptedModel([
      { calls: [write('src/App.tsx', app)] },
      { text: 'Built.' },
      { fault: 'auth' },
      { text: 'Fixed.' },
    ]);
    const first = await servePlayground(model);
    const { page, button, chat, app: frame, say, done, projectId } = await visit(first.url);

    await say('A kettle');
    await done('Built.');
    await frame.getByRole('button', { name: 'Boil' }).click();
    await page.getByRole('alert').getByText('No kettle').waitFor();

    // Even with the key, which it has no way to read.
    const attempts = await frame.locator('body').evaluate(
      async (_body, { origin, key, id }) => {
        const refusal = (attempt: () => unknown) =>
          Promise.resolve()
            .then(attempt)
            .then(
              () => 'allowed',
              (error) => error.name,
            );
        return [
          await refusal(() => parent.localStorage.key),
          await refusal(() => top.location.replace(`${origin}/`)),
          await refusal(() =>
            fetch(`${origin}/vibe/projects/${id}`, { method: 'DELETE', headers: { authorization: `Bearer ${key}` } }),
          ),
        ];
      },
      { origin: first.pageOrigin, key: first.key, id: projectId() },
    );
    expect(attempts).toEqual(['SecurityError', 'SecurityError', 'TypeError']);

    await button('Fix this').click();
    await chat.getByRole('heading', { name: 'The run failed' }).waitFor();
    expect(latestIn(model.requests[2])).toMatch(/<preview_errors>.*No kettle/);
    expect(await chat.innerText()).toMatch(/did not accept this service's key.*The terminal/s);
    expect(first.reported).toContainEqual(expect.stringMatching(/^A run of a-kettle-\w+ failed: .*auth/));

    await first.close();
    const offline = page.getByRole('alert').getByText('The playground cannot be reached');
    await offline.waitFor();
    await servePlayground(model, { root: first.root, port: first.port });
    await offline.waitFor({ state: 'detached' });
    await button('Try again').click();
    await done('Fixed.');
    await frame.getByRole('button', { name: 'Boil' }).waitFor();
  });

  it('shows why a preview or a production build fails, has it fixed, and downloads the build', async () => {
    const model = scriptedModel([
      { calls: [bash("cp vite.config.ts good.txt && echo 'throw new Error(`No oven`);' >> vite.config.ts && false")] },
      { calls: [{ name: 'restart_preview', input: {} }] },
      { text: 'Configured.' },
      { text: 'Looked.' },
      {
        calls: [bash('mv good.txt vite.config.ts'), write('src/App.tsx', 'export default () => <h1>Fresh bread</h1>;')],
      },
      { calls: [{ name: 'restart_preview', input: {} }] },
      { text: 'Repaired.' },
    ]);
    const { url } = await servePlayground(model);
    const { page, button, app, tab, say, done } = await visit(url);
    const preview = page.getByRole('tabpanel', { name: 'Preview' });
    const build = async () => {
      await button('Download').click();
      await page.getByRole('menuitem', { name: 'Production build' }).click();
    };

    await say('A bakery');
    await done('Configured.');
    // The command did run, and changed a file.
    await button(/^Failed: Run cp vite/).waitFor();
    await tab('Preview has errors').click();
    expect(await preview.innerText()).toMatch(/Not running.*The preview could not start.*No oven/s);
    expect(await button('Reload the preview').isDisabled()).toBe(true);
    await button('Start it again').click();
    expect(await page.getByText('The dev server could not start').innerText()).not.toContain('No oven');

    await build();
    const dialog = page.getByRole('dialog', { name: 'The build failed' });
    expect(await dialog.locator('pre').innerText()).toContain('No oven');
    await dialog.getByRole('button', { name: 'Fix this' }).click();
    await done('Looked.');
    expect(latestIn(model.requests[3])).toContain('The production build fails');

    await preview.getByRole('button', { name: 'Fix this' }).click();
    await done('Repaired.');
    expect(latestIn(model.requests[4])).toMatch(
      /No oven.*The preview does not start|The preview does not start.*No oven/,
    );
    await app.getByRole('heading', { name: 'Fresh bread' }).waitFor();

    const [download] = await Promise.all([page.waitForEvent('download'), build()]);
    expect(download.suggestedFilename()).toMatch(/^a-bakery-\w+-site\.zip$/);
    const site = unzipSync(await readFile(await download.path()));
    const [script] = /assets\/[^"]+\.js/.exec(strFromU8(site['index.html']));
    expect(strFromU8(site[script])).toContain('Fresh bread');
  });

  it('holds the conversation still under a pressed control, and follows it again on release', async () => {
    const lines = 'A line.\n\n'.repeat(40);
    const model = scriptedModel([
      { text: lines },
      { thinking: 'A thought', text: 'Thought of.' },
      { text: `${lines}End.` },
    ]);
    const { url, client } = await servePlayground(model, { sandbox: memorySandbox() });
    const { page, button, message, chat, say, done, projectId } = await visit(url);
    const end = chat.getByRole('article').getByText('End.');
    await say('One');
    await done('A line.');
    await say('Two');
    await done('Thought of.');

    await button('Thought it through').hover();
    await page.mouse.down();
    await client.send({ projectId: projectId(), prompt: 'Three' });
    await end.waitFor();
    for (let frame = 0; frame < 4; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
    await page.mouse.up();

    await expect.poll(() => chat.innerText()).toContain('A thought');
    await expect.poll(async () => (await end.boundingBox()).y < (await message.boundingBox()).y).toBe(true);
  });

  it('follows the conversation after its pane has grown, until the user scrolls away', async () => {
    const long = (end: string) => ({ text: `${'A line.\n\n'.repeat(40)}${end}` });
    const model = scriptedModel([long('First end.'), long('Second end.'), long('Third end.')]);
    const { url, client } = await servePlayground(model, { sandbox: memorySandbox() });
    const { page, button, message, chat, say, done, projectId } = await visit(url);
    const end = (text: string) => chat.getByRole('article').getByText(text);
    const isInView = async (text: string) => (await end(text).boundingBox()).y < (await message.boundingBox()).y;
    // A change of size scrolls the pane in one frame, and the scroll event comes in the next.
    const frames = async () => {
      for (let frame = 0; frame < 4; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
    };

    await say('One');
    await done('A line.');
    for (const text of ['A long thought\n'.repeat(8), '']) {
      await message.fill(text);
      await frames();
    }
    await client.send({ projectId: projectId(), prompt: 'Two' });
    await end('Second end.').waitFor();
    await expect.poll(() => isInView('Second end.')).toBe(true);

    await frames();
    await end('Second end.').hover();
    await page.mouse.wheel(0, -600);
    await button('Go to the latest').waitFor();
    await message.fill('A long thought\n'.repeat(8));
    await client.send({ projectId: projectId(), prompt: 'Three', queue: true });
    await end('Third end.').waitFor();
    await frames();
    expect(await isInView('Third end.')).toBe(false);
  });

  it('draws only the files that are in view, in natural order, and notices that its project is deleted', async () => {
    const { url, client } = await servePlayground(scriptedModel([]), { sandbox: memorySandbox() });
    const files = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`data/${index}.txt`, `row ${index}`]));
    await client.projects.create({ projectId: 'many', files });
    const { page, message, editor, file } = await visit(url);
    await message.waitFor();
    await page.goto(new URL('/projects/many?tab=code', page.url()).href);

    await file('2.txt').click();
    await editor.getByText('row 2').waitFor();
    const rows = await page.getByRole('row').allInnerTexts();
    expect(rows.slice(0, 4)).toEqual(['data', '0.txt', '1.txt', '2.txt']);
    expect(rows.length).toBeLessThan(100);
    await page.keyboard.press('End');
    await page.keyboard.press('Enter');
    await page.getByRole('textbox', { name: 'Contents of vite.config.ts' }).waitFor();

    await client.projects.delete('many');
    await page.getByRole('heading', { name: 'There is no such project' }).waitFor();
  });

  it('tries a blocked prompt again with its images, and says in full why a run failed', async () => {
    const model = scriptedModel([{ text: 'Seen.' }, {}, {}]);
    let allow = false;
    const { url } = await servePlayground(model, {
      sandbox: memorySandbox(),
      gates: [{ check: () => (allow ? { allow } : { allow: false, reason: 'No credit.' }) }],
    });
    const { page, button, chat, say, done } = await visit(url);

    const png = await drawPng(page, 20, 20);
    await chooseFiles(page, () => button('Attach images').click(), { 'sketch.png': png });
    await page.getByRole('img', { name: 'Attachment 1' }).waitFor();
    await say('Like this');
    await chat.getByText('No credit.').waitFor();
    allow = true;
    await button('Try again').click();
    await done('Seen.');
    expect(latestIn(model.requests[0])).toContain(png.toString('base64'));

    await say('Go on');
    const failure = await chat.getByRole('region', { name: 'The run failed' }).innerText();
    expect(failure).toContain('no text and no tool calls');
    expect(failure).not.toContain('terminal');
  });

  it('asks before a reload would lose a message on its way, and gives back one that is refused', async () => {
    const { url } = await servePlayground(scriptedModel([]), { sandbox: memorySandbox() });
    const { page, message, say } = await visit(url);
    const warnsOnLeaving = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
    const held: Route[] = [];
    await page.route('**/vibe/send', (route) => void held.push(route));

    await say('A crêpe stand');
    await expect.poll(() => held.length).toBe(1);
    expect(held[0].request().postDataJSON().projectId).toMatch(/^a-crepe-stand-/);
    expect([await message.inputValue(), await warnsOnLeaving()]).toEqual(['', true]);

    await held[0].fulfill({
      status: 413,
      json: { error: { code: 'too_large', message: 'Too long.', retryable: false } },
    });
    await page.getByText('Too long.').waitFor();
    await expect.poll(() => message.inputValue()).toBe('A crêpe stand');
    await expect.poll(warnsOnLeaving).toBe(false);
  });

  it('follows a large file in one editor, which draws only what is in view, until the user scrolls away', async () => {
    const rows = (name: string) => Array.from({ length: 2_000 }, (_, row) => `const ${name}${row} = 0;\n`).join('');
    const { model, release } = gatedModel([
      { calls: [write('big.ts', `${rows('early')}${GATE}\n${rows('late')}${GATE}\n${rows('last')}${GATE} and more`)] },
    ]);
    const { url } = await servePlayground(model, { sandbox: memorySandbox() });
    const { editor, say } = await visit(url);

    await say('A long list');
    await editor.getByText('early1999').waitFor();
    const before = await editor.elementHandle();
    release();
    await editor.getByText('late1999').waitFor();
    expect(await before.evaluate((element) => element.isConnected)).toBe(true);
    expect(await editor.locator('.cm-line').count()).toBeLessThan(400);

    await editor.press('ControlOrMeta+Home');
    await editor.getByText('early0').waitFor();
    const height = () => editor.evaluate((element) => element.scrollHeight);
    const heightBefore = await height();
    release();
    await expect.poll(height).toBeGreaterThan(heightBefore * 1.4);
    expect(await editor.innerText()).toContain('early0');
  });

  it('works by keyboard on a narrow, dark screen, shows its meters, and frames a mobile app as a phone', async () => {
    const model = scriptedModel([
      { calls: [{ name: 'ask_user', input: { question: 'Which unit?', options: ['Cups', 'Litres'] } }], usage: {} },
      { text: `In litres. ${'long'.repeat(80)}`, usage: { inputTokens: 49_000, outputTokens: 1_000, costUsd: 0.25 } },
    ]);
    const { url, client } = await servePlayground(model, { sandbox: memorySandbox() });
    const { page, button, message, chat, tab, file, done, projectId } = await visit(url);
    await page.setViewportSize({ width: 390, height: 844 });
    await page.emulateMedia({ colorScheme: 'dark' });
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

    await message.waitFor();
    await page.keyboard.type('A water log');
    await tabTo(page.getByRole('radio', { name: 'Web' }));
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('Space');
    await pressByKeyboard(button('Send'));
    await pressByKeyboard(button('Litres'));
    await done('In litres.');
    expect(await client.projects.get(projectId())).toMatchObject({ type: 'mobile' });
    expect(await page.getByRole('meter').getAttribute('aria-valuetext')).toBe('50K of 200K');
    expect(await chat.innerText()).toMatch(/Spent ~?\$0\.25/);
    const { x, width } = await chat.getByRole('article', { name: 'Reply' }).last().boundingBox();
    expect(x + width).toBeLessThanOrEqual(390);

    await tabTo(tab('Chat'));
    for (const key of ['ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
    await pressByKeyboard(button('Show the files'));
    await file('package.json').waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    expect(await background()).toBe('rgb(18, 17, 16)');
    await pressByKeyboard(button('Switch to the light theme'), 'Shift+Tab');
    await page.reload();
    await button('Switch to the dark theme').waitFor();
    expect(await background()).toBe('rgb(247, 246, 243)');

    await page.setViewportSize({ width: 1_280, height: 900 });
    await tab('Preview').click();
    expect(await page.locator('iframe').evaluate((frame) => frame.clientWidth)).toBe(376);
    const stale = await page.locator('iframe').elementHandle();
    await client.files.write(projectId(), 'src/app/about.tsx', 'export default () => null;');
    await expect.poll(() => stale.evaluate((frame) => frame.isConnected)).toBe(false);
  });
});
