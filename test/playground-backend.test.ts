import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { memoryStore } from '@buildloop/core';
import { memorySandbox, scriptedModel } from '@buildloop/core/testing';
import { describe, expect, it } from 'vitest';
import { openPage } from './support/browser.js';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import { servePlayground, visit } from './support/playground.js';
import { copyingSandbox } from './support/sites.js';

async function signUp({ app }, name: string) {
  await app.getByRole('button', { name: 'Create an account' }).click();
  await app.getByLabel('Name').fill(name);
  await app.getByLabel('Email').fill(`${name}@example.com`);
  await app.getByLabel('Password').fill('correct horse');
  await app.getByRole('button', { name: 'Sign up' }).click();
  await app.getByText('Party gazebo').waitFor();
}

describe.runIf(has('Chromium', chromiumPath))('the playground', { timeout: 600_000 }, () => {
  it('builds a two-user app with no key, shows its data, and keeps that across a restart', async () => {
    const { url, root, port, close, reported } = await servePlayground(undefined);
    const ana = await visit(url);
    await ana.button(/A lending shelf/).click();
    await ana.done('Street Shelf is ready');
    await signUp(ana, 'ana');
    await ana.app.getByLabel('Thing').fill('Tile cutter');
    await ana.app.getByRole('button', { name: 'Lend it' }).click();
    await ana.app.getByText('Yours').waitFor();

    const ben = await visit(url);
    await ben.message.waitFor();
    await ben.page.goto(ana.page.url());
    await signUp(ben, 'ben');
    for (const [thing, message] of [
      ['Party gazebo', 'A surprise for Ana'],
      ['Tile cutter', '<b>Saturday</b>'],
    ]) {
      await ben.app.getByRole('button', { name: `Borrow ${thing}` }).click();
      await ben.app.getByLabel('Message').fill(message);
      await ben.app.getByRole('button', { name: 'Send' }).click();
      await ben.app.getByText(message).waitFor();
    }
    await ben.page.close();

    await close();
    await servePlayground(undefined, { root, port });
    await ana.page.reload();
    await ana.app.getByText('<b>Saturday</b>').waitFor();
    expect(await ana.app.getByText('A surprise for Ana').count()).toBe(0);

    await ana.tab('Data').click();
    await ana.page.getByRole('cell', { name: 'ben@example.com' }).waitFor();
    const tables = ana.page.getByRole('listbox', { name: 'Tables' }).getByRole('option');
    expect(await tables.allTextContents()).toEqual(['outbox1', 'requests2', 'things6', 'uploads0', 'users2']);
    await tables.first().click();
    expect(await ana.page.getByRole('region', { name: 'outbox' }).getByRole('article').innerText()).toMatch(
      /ben asks for your Tile cutter\s+To ana@example.com, \w+ \d+, \d{4}.*<b>Saturday<\/b>/s,
    );
    expect(reported).toEqual([]);
  });

  it('publishes a two-user app, whose site changes only with a new release, keeps its rows, and rolls back', async () => {
    const { url, port, reported } = await servePlayground(undefined);
    const { page, button, done, say, app, tab } = await visit(url);
    const dialog = page.getByRole('dialog');
    await button(/A lending shelf/).click();
    await done('Street Shelf is ready');
    await button('Publish').click();
    await dialog.getByLabel('Address').fill('Elm-Street');
    await button('Publish now').click();
    const site = await dialog.getByRole('link').getAttribute('href');
    expect(site).toBe(`http://elm-street.sites.localhost:${port}`);
    await button('Close').click();

    const [ana, ben] = [await openPage(site), await openPage(`${site}/deep/link`)];
    await signUp({ app: ana.page }, 'ana');
    await ana.page.getByLabel('Thing').fill('Tile cutter');
    await ana.page.getByRole('button', { name: 'Lend it' }).click();
    await ana.page.getByText('Yours').waitFor();
    await signUp({ app: ben.page }, 'ben');
    await ben.page.getByRole('button', { name: 'Borrow Tile cutter' }).click();
    await ben.page.getByLabel('Message').fill('Saturday');
    await ben.page.getByRole('button', { name: 'Send' }).click();
    await ben.page.getByText('You have asked').waitFor();
    const loanLengthsOnSite = async () => {
      await ana.page.reload();
      for (const text of ['Saturday', 'Yours']) await ana.page.getByText(text).waitFor();
      return ana.page.getByText('Up to 7 days').count();
    };

    await say('Show how long each thing may be kept');
    await done('Each card has its loan length');
    await signUp({ app }, 'ana');
    expect([await app.getByText('Up to 7 days').count(), await loanLengthsOnSite()]).toEqual([5, 0]);

    await button('Publish').click();
    await button('Publish changes').click();
    await dialog.getByText('The site has your latest changes').waitFor();
    expect(await loanLengthsOnSite()).toBe(6);

    await button('Roll back').click();
    await dialog.getByText(/release is older than 002_loan_length.sql/).waitFor();
    expect(await loanLengthsOnSite()).toBe(0);
    await button('Close').click();
    await tab('Data').click();
    await page.getByRole('radio', { name: 'Live' }).click();
    await page.getByRole('cell', { name: 'ben@example.com' }).waitFor();
    expect([reported, ana.errors, ben.errors].flat()).toEqual([]);
  });

  it("shows why a publish failed and what the site's server has printed, and gives each to the model", async () => {
    const model = scriptedModel(['Begun.', 'Mended.', 'Quiet now.'].map((text) => ({ text })));
    const store = memoryStore();
    const { url } = await servePlayground(model, { sandbox: copyingSandbox(() => 'No oven'), store });
    const { page, say, done, button, projectId } = await visit(url);
    await say('A bakery');
    await done('Begun.');
    await button('Publish').click();
    await button('Publish now').click();
    await page.getByRole('alert').getByText('No oven').waitFor();
    await button('Fix this').click();
    await done('Mended.');

    const release = { releaseId: 'one', checkpointId: '', slug: 'bakery', createdAt: 1, pages: '', server: '' };
    await store.addToSiteLog(projectId(), [{ at: 1, releaseId: 'one', text: '<b>Burnt</b>' }], { keep: 1 });
    await store.append(projectId(), [{ type: 'release_published', ...release }]);
    await page.reload();
    await button('Publish').click();
    await page.getByRole('region', { name: 'Server log' }).getByText('<b>Burnt</b>').waitFor();
    await button('Fix this').click();
    await done('Quiet now.');
    expect(model.requests.slice(1).map(({ messages }) => JSON.stringify(messages.at(-1)))).toEqual([
      expect.stringMatching(/<publish_failed>.*No oven.*<\/publish_failed>/),
      expect.stringMatching(/<site_log>.*<b>Burnt.*<\/site_log>/),
    ]);
  });

  it('takes a key in a field that is hidden and never stored in the browser', async () => {
    const model = scriptedModel([
      { calls: [{ name: 'request_secret', input: { name: 'MAPS_KEY' } }] },
      { text: 'Mapped.' },
    ]);
    const { url, root } = await servePlayground(model, { sandbox: memorySandbox() });
    const { page, say, done, tab } = await visit(url);
    await say('A map');
    const field = page.locator('input[type=password]');
    await field.fill('maps-0123456789');
    expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain('maps-01');
    await field.press('Enter');
    await done('Mapped.');

    const folder = join(root, 'playground', 'projects-secrets');
    expect(await readFile(join(folder, (await readdir(folder))[0], 'MAPS_KEY'), 'utf8')).toBe('maps-0123456789');
    await tab('Data').click();
    await page.getByText('This app has no database').waitFor();
  });
});
