// The builder under a user who double-clicks, has two browsers, and changes their mind.
import type { ModelRequest } from '@buildloop/core';
import { memorySandbox, scriptedModel } from '@buildloop/core/testing';
import { describe, expect, it } from 'vitest';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import { chooseFiles, drawPng, GATE, gatedModel, servePlayground, visit } from './support/playground.js';
import { bash, write } from './support/real-project.js';

const latestIn = ({ messages }: ModelRequest) => JSON.stringify(messages.at(-1));
const ask = (question: string) => ({ calls: [{ name: 'ask_user', input: { question } }] });

/** The playground on the in-memory sandbox, with a page on it. */
async function open(model, engine = {}) {
  const served = await servePlayground(model, { sandbox: memorySandbox(), ...engine });
  const user = await visit(served.url);
  await user.message.waitFor();
  const stored = async (path: string) => Buffer.from(await served.client.files.read(user.projectId(), path)).toString();
  async function secondBrowser() {
    const other = await visit(served.url);
    await other.message.waitFor();
    await other.page.goto(user.page.url());
    return other;
  }
  return { ...served, ...user, user, stored, secondBrowser };
}

async function openFiles(files: Record<string, string>, query: string) {
  const opened = await open(scriptedModel([]));
  await opened.client.projects.create({ projectId: 'notes', files });
  await opened.page.goto(new URL(`/projects/notes?${query}`, opened.page.url()).href);
  return opened;
}

/** Two clicks at one spot, as a slow hand makes them: the page has time to change in between. */
async function doubleClick(target, between: () => Promise<unknown>) {
  await target.click({ trial: true });
  const { mouse } = target.page();
  const { x, y, width, height } = await target.boundingBox();
  await mouse.click(x + width / 2, y + height / 2);
  await between();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

describe.runIf(has('Chromium', chromiumPath))('the builder', { timeout: 300_000 }, () => {
  it('allows one of two commands at a double click, and takes Enter in the reason as a denial', async () => {
    const ran: string[] = [];
    const onCommand = (command, { kind }) => (kind === 'command' ? { output: `${ran.push(command)}` } : undefined);
    const model = scriptedModel([
      { text: 'A line.\n\n'.repeat(30), calls: [bash('rm -rf one'), bash('rm -rf two')] },
      { text: 'Tidy.' },
    ]);
    const { page, button, say, done } = await open(model, { sandbox: memorySandbox({ onCommand }) });
    const card = (command: string) =>
      page.getByRole('region', { name: 'Run: do you allow it?' }).filter({ hasText: command });

    await say('Tidy up');
    const allowTwo = card('two').getByRole('button', { name: 'Allow' });
    await allowTwo.click({ trial: true });
    const upper = await card('one').boundingBox();
    await doubleClick(allowTwo, () => card('two').getByText('Allowed').waitFor());
    expect(await card('one').boundingBox()).toEqual(upper);

    await card('one').getByRole('textbox').fill('I need that one');
    await page.keyboard.press('Enter');
    await done('Tidy.');
    expect(ran).toEqual(['rm -rf two']);
    expect(latestIn(model.requests[1])).toContain('I need that one');
    await button(/^Denied: Run rm -rf one/).waitFor();
  });

  it('keeps Send and Stop apart, and gives a second click to no control that has taken the first one’s place', async () => {
    const { model, script } = gatedModel([{ text: 'Begun.' }, { calls: [write('a.ts', `${GATE} and more`)] }]);
    const { page, button, message, say, done } = await open(model);
    const waiting = page.getByRole('list', { name: 'Waiting messages' }).getByRole('listitem');
    await say('Begin');
    await done('Begun.');

    await message.fill('Go on');
    const send = await button('Send').boundingBox();
    await doubleClick(button('Send'), () => button('Stop').waitFor());
    expect(await button('Send').boundingBox()).toEqual(send);

    for (const text of ['First', 'Second']) await say(text, 'Alt+Enter');
    await expect.poll(() => waiting.count()).toBe(2);
    await doubleClick(waiting.nth(1).getByRole('button'), async () => {
      await expect.poll(() => message.inputValue()).toBe('Second');
      await expect.poll(() => waiting.count()).toBe(1);
      await waiting.getByRole('button').click({ trial: true });
    });
    await say('Third', 'Alt+Enter');
    await expect.poll(() => waiting.allTextContents()).toEqual(['Next runFirst', 'Next runThird']);
    expect(await button('Stop').isVisible()).toBe(true);
    script.assertDone();
  });

  it('keeps a plan through a failed build, a question and a failed revision, and revises it from any browser', async () => {
    const model = scriptedModel([
      { text: '## Plan one' },
      { fault: 'auth' },
      { text: '## Plan two' },
      { text: 'Because it is simple.' },
      { fault: 'auth' },
      { text: '## Plan three' },
      { calls: [write('a.ts', 'a')] },
      { fault: 'auth' },
      { text: 'Built.' },
    ]);
    const { page, button, chat, say, done, secondBrowser } = await open(model);
    const planSays = (name: string) =>
      page.getByRole('region', { name: 'Plan' }).getByRole('heading', { name }).waitFor();
    const failures = () => chat.getByRole('heading', { name: 'The run failed' }).count();

    await page.getByRole('radio', { name: 'Plan' }).click();
    await say('Some notes');
    await button('Approve and build').click();
    await expect.poll(failures).toBe(1);
    await say('Make it smaller');
    await planSays('Plan two');

    await say('Why no accounts');
    await chat.getByRole('article').getByText('Because it is simple.').waitFor();
    await planSays('Plan two');
    await say('Add tags');
    await expect.poll(failures).toBe(2);
    await planSays('Plan two');

    const other = await secondBrowser();
    await other.say('Add tags after all');
    await planSays('Plan three');
    for (const index of [2, 3, 4, 5]) expect(latestIn(model.requests[index])).toContain('<plan_mode>\\n');

    await button('Approve and build').click();
    await button('Try again').click();
    await done('Built.');
    expect(latestIn(model.requests[6])).toContain('Plan three');
    expect(await chat.innerText()).not.toContain('I approve this plan');
  });

  it('answers a question from the main box, gives typed text back on Stop, and says why an image alone is not sent', async () => {
    const model = scriptedModel([ask('Which **drink**?'), ask('Which size?'), { calls: [bash('rm -rf old')] }]);
    const { page, button, message, chat, say } = await open(model);
    await chooseFiles(page, () => button('Attach images').click(), { 'sketch.png': await drawPng(page, 20, 20) });
    await page.getByText('Say what to do with the image').waitFor();

    await say('A drinks log');
    expect(await chat.getByRole('heading', { name: 'Which drink?' }).locator('strong').innerText()).toBe('drink');
    await say('Tea');
    await chat.getByRole('heading', { name: 'Which size?' }).waitFor();
    expect(latestIn(model.requests[1])).toContain('answered: Tea');

    await page.getByRole('textbox', { name: 'Your answer' }).fill('Perhaps large');
    await button('Stop').click();
    await expect.poll(() => message.inputValue()).toBe('Perhaps large');

    await button('Carry on').click();
    await button('Allow').waitFor();
    await button('Stop').click();
    await button(/^Stopped: Run rm -rf old/).waitFor();
    expect(await chat.locator('[data-tone=bad]').count()).toBe(0);
  });

  it('takes no key in the main box', async () => {
    const model = scriptedModel([{ calls: [{ name: 'request_secret', input: { name: 'MAPS_KEY' } }] }]);
    const { page, message, say } = await open(model);
    await say('A map');
    await page.locator('input[type=password]').waitFor();
    expect([await message.isDisabled(), await message.getAttribute('placeholder')]).toEqual([
      true,
      expect.stringContaining('field above'),
    ]);
  });

  it('resumes a scripted build that was stopped', async () => {
    const { button, chat, editor } = await open(undefined);
    await button(/A habit tracker/).click();
    await button('Ocean blue').click();
    await editor.waitFor();
    await button('Stop').click();
    await button('Carry on').click();
    await chat.getByRole('article').getByText('That is all of it').waitFor();
    expect(await chat.getByText('Which colour').count()).toBe(1);
  });

  it('undoes a discard and a deletion, keeps the editor’s history and scroll, and saves at Ctrl+S anywhere', async () => {
    const long = Array.from({ length: 500 }, (_, row) => `row ${row}\n`).join('');
    const { page, button, message, editor, file, tab, stored } = await openFiles(
      { 'long.txt': long, 'b.txt': 'bee' },
      'tab=code&file=long.txt',
    );
    const scroll = () => page.locator('.cm-scroller').evaluate((element) => Math.round(element.scrollTop));

    await editor.getByText('row 1', { exact: true }).waitFor();
    await editor.press('ControlOrMeta+End');
    await page.keyboard.type('the end');
    await expect.poll(scroll).toBeGreaterThan(5_000);
    await tab('Preview').click();
    await tab('Code').click();
    await editor.getByText('the end').waitFor();
    await file('b.txt').click();
    await editor.getByText('bee').waitFor();
    await page.getByRole('row', { name: 'long.txt' }).click();
    await expect.poll(scroll).toBeGreaterThan(5_000);
    await editor.press('ControlOrMeta+z');
    await button('Save').waitFor({ state: 'detached' });

    await page.keyboard.type('again');
    await button('Discard').click();
    await editor.getByText('again').waitFor({ state: 'detached' });
    await editor.press('x');
    await button('Undo').click();
    // Each Undo can itself be undone, so neither text is lost.
    await editor.getByText('again').waitFor();
    await page.getByRole('region', { name: 'Notice' }).getByRole('button', { name: 'Dismiss this notice' }).click();
    await tab('Preview').click();
    await message.press('ControlOrMeta+s');
    await expect.poll(() => stored('long.txt')).toBe(`${long}again`);

    await tab('Code').click();
    await file('b.txt').click();
    await editor.getByText('bee').waitFor();
    await button('Delete this file').click();
    await file('b.txt').waitFor({ state: 'detached' });
    await button('Undo').click();
    await file('b.txt').waitFor();
    expect(await stored('b.txt')).toBe('bee');
  });

  it('tells the second of two browsers that save one file, even if its stream is behind', async () => {
    const { user, stored, secondBrowser } = await openFiles({ 'a.txt': 'start' }, 'tab=code&file=a.txt');
    const other = await secondBrowser();
    const held: (() => void)[] = [];
    let isHolding = false;
    await other.page.routeWebSocket(/\/vibe\/ws/, (socket) =>
      socket
        .connectToServer()
        .onMessage((data) => (isHolding ? held.push(() => socket.send(data)) : socket.send(data))),
    );
    await other.page.reload();
    for (const [{ editor }, text] of [
      [user, 'first'],
      [other, 'second'],
    ]) {
      await editor.getByText('start').waitFor();
      await editor.fill(text);
    }

    isHolding = true;
    await user.button('Save').click();
    await expect.poll(() => stored('a.txt')).toBe('first');
    await other.button('Save').click();
    await other.page.getByText('Not saved: someone else has just changed a.txt').waitFor();
    isHolding = false;
    for (const release of held) release();
    await other.page.getByText('This file was changed after you began editing').waitFor();
    await other.editor.press('ControlOrMeta+s');
    expect([await stored('a.txt'), await other.editor.innerText()]).toEqual(['first', 'second']);

    await other.button('Save mine').click();
    await user.editor.getByText('second').waitFor();
  });

  it('dates versions, makes one of an upload, compares any two, shows images, and previews a restore', async () => {
    const { page, button, tab, client, stored } = await openFiles({ 'a.txt': 'one\n' }, 'tab=code');
    const versions = page.getByRole('listbox', { name: 'Versions' }).getByRole('option');
    const widthOf = (name: string) => page.getByRole('img', { name }).evaluate((image) => image.naturalWidth);
    await chooseFiles(page, () => button('Upload files').click(), {
      'logo.png': await drawPng(page, 10, 10),
      'b.txt': 'b',
    });
    await page.getByText('Uploaded 2 files').waitFor();
    await button('Dismiss this notice').click();
    await client.files.write('notes', 'a.txt', 'two\n');
    await client.files.write('notes', 'public/logo.png', await drawPng(page, 30, 30));

    await tab('History').click();
    await expect.poll(() => versions.count()).toBe(4);
    expect(await versions.nth(2).innerText()).toContain('You changed 2 files');
    const [{ at }] = await client.checkpoints.list('notes');
    expect(await versions.last().locator('time').getAttribute('datetime')).toBe(new Date(at).toISOString());
    await expect
      .poll(() => Promise.all(['Before: public/logo.png', 'After: public/logo.png'].map(widthOf)))
      .toEqual([10, 30]);

    await page.getByLabel('Compare with').selectOption('1');
    await page.getByRole('region', { name: 'Version 4' }).getByText('two', { exact: true }).waitFor();

    await versions.last().click();
    await button('Restore this version').click();
    const dialog = page.getByRole('dialog', { name: 'Go back to version 1?' });
    await dialog.getByText('This changes 3 files').waitFor();
    expect(await dialog.innerText()).toMatch(/your own changes to a\.txt.*-\s+two.*\+\s+one/s);
    expect(await stored('a.txt')).toBe('two\n');
    // The stream tells of the restore before its reply comes.
    await page.evaluate(() => {
      const { fetch } = window;
      window.fetch = async (request) => {
        const response = await fetch(request);
        const isEarly = () => request.method === 'POST' && !document.body.textContent.includes('Restored version 1');
        while (isEarly()) await new Promise(requestAnimationFrame);
        return response;
      };
    });
    await button('Restore').click();
    await expect.poll(() => stored('a.txt')).toBe('one\n');
    await page.getByRole('region', { name: 'Notice' }).getByRole('button', { name: 'Undo' }).click();
    await expect.poll(() => stored('a.txt')).toBe('two\n');

    await page.getByRole('region', { name: 'Version 6' }).getByRole('button', { name: 'Undo' }).click();
    await button('Restore').click();
    await expect.poll(() => stored('a.txt')).toBe('one\n');
  });

  it('scales a phone frame to a low window', async () => {
    const { page, say, done } = await open(scriptedModel([{ text: 'Built.' }]));
    await page.setViewportSize({ width: 1_366, height: 620 });
    await page.getByRole('radio', { name: 'Mobile' }).click();
    await say('A water log');
    await done('Built.');
    const frame = page.locator('iframe');
    await expect
      .poll(() => frame.evaluate(({ clientWidth, clientHeight }) => [clientWidth, clientHeight]))
      .toEqual([376, 808]);
    const { y, width, height } = await frame.boundingBox();
    expect(width / height).toBeCloseTo(376 / 808, 2);
    expect([y > 0, y + height < 620]).toEqual([true, true]);
  });

  it('renames and searches projects, and deletes one that waits for approval, and one that has gone', async () => {
    const { page, button, client } = await open(scriptedModel([{ calls: [bash('rm -rf src')] }]));
    const titles = () => page.getByRole('region', { name: 'Your projects' }).getByRole('link').allInnerTexts();
    const act = (title: string, name: string) =>
      page.getByRole('listitem').filter({ hasText: title }).getByRole('button', { name }).click();
    await client.projects.create({ projectId: 'cafe', title: 'Café menu' });
    await client.send({ projectId: 'tidy', prompt: 'Tidy up' });
    for await (const { type } of client.events('tidy')) if (type === 'run_parked') break;
    await page.reload();
    await expect.poll(titles).toEqual(['Tidy up', 'Café menu']);

    await act('Café menu', 'Rename project');
    await page.keyboard.type('Crêpe menu\n');
    await expect.poll(titles).toEqual(['Crêpe menu', 'Tidy up']);
    await page.getByRole('searchbox').fill('CREPE');
    await expect.poll(titles).toEqual(['Crêpe menu']);

    await client.projects.delete('cafe');
    await act('Crêpe menu', 'Delete project');
    await button('Delete').click();
    await page.getByText('No project has those words').waitFor();
    await page.getByRole('searchbox').fill('');
    await act('Tidy up', 'Delete project');
    await button('Delete').click();
    await page.getByText('Nothing yet.').waitFor();
    expect((await client.projects.list()).projects).toEqual([]);
  });
});
