import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { openPage } from './support/browser.js';
import { checkedProject, DONE, writes } from './support/checked-project.js';
import { type AtEnd, chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import { step } from './support/notes-app.js';

const APP = `import { Leaf, List, Plus, Settings, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Route, Routes } from 'react-router';
import { AppShell } from '@/kit/AppShell';
import { Button, LinkButton } from '@/kit/Button';
import { ConfirmButton, Dialog } from '@/kit/Dialog';
import { Input, Select, Textarea } from '@/kit/Field';
import { useStored } from '@/kit/use-stored';

const useTeas = (shelf: string) => useStored<string[]>(shelf, ['Oolong']);
const Count = ({ shelf }: { shelf: string }) => <p>Teas: {useTeas(shelf)[0].length}</p>;

function Teas() {
  const [shelf, setShelf] = useState('home');
  const [teas, setTeas] = useTeas(shelf);
  const [isOpen, setIsOpen] = useState(false);
  const [error, setError] = useState<string>();
  function add(form: FormData) {
    const name = String(form.get('name'));
    if (teas.includes(name)) return setError('You have that one.');
    setTeas((all) => [...all, name]);
    setIsOpen(false);
  }
  return (
    <div className="space-y-4">
      <h1 className="font-display text-3xl">Your teas</h1>
      <Select label="Shelf" value={shelf} onChange={(event) => setShelf(event.target.value)}>
        <option>home</option>
        <option>office</option>
      </Select>
      <Button icon={Plus} className="rounded-none" onClick={() => setIsOpen(true)}>New tea</Button>
      <Dialog open={isOpen} onClose={() => setIsOpen(false)} title="Add a tea">
        <form action={add} className="grid gap-4">
          <Input label="Name" name="name" hint="As on the tin" error={error} required />
          <Textarea label="Notes" />
          <Button>Save</Button>
        </form>
      </Dialog>
      <ul>
        {teas.map((tea) => (
          <li key={tea}>
            {tea}
            <ConfirmButton variant="ghost" icon={Trash2} aria-label={'Remove ' + tea} question="Remove this tea?" onConfirm={() => setTeas(teas.filter((each) => each !== tea))} />
          </li>
        ))}
      </ul>
      <Count shelf={shelf} />
    </div>
  );
}

function Options() {
  const [isStrong, setIsStrong] = useStored('strong', false);
  const [caddy, setCaddy] = useStored('caddy', () => Math.random());
  Object.assign(window, { setCaddy });
  return (
    <div className="grid justify-items-start gap-4">
      <h1 className="font-display text-3xl">Caddy {caddy}</h1>
      <Input type="checkbox" label="Brew it strong" checked={isStrong} onChange={() => setIsStrong(!isStrong)} />
      <LinkButton to="/" variant="secondary">See the teas</LinkButton>
    </div>
  );
}

export default function App() {
  const links = [{ to: '/', label: 'Shelves', icon: List }, { to: '/options', label: 'Options', icon: Settings }];
  return (
    <AppShell brand={<><Leaf aria-hidden /> Steep</>} links={links}>
      <Routes>
        <Route path="/" element={<Teas />} />
        <Route path="/options" element={<Options />} />
      </Routes>
    </AppShell>
  );
}
`;

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const hasFocus = (page: Page, name: string) => button(page, name).evaluate((each) => each === document.activeElement);
const teasOn = (page: Page) => () => page.getByRole('listitem').allInnerTexts();
const stored = (page: Page) => page.evaluate(() => ({ ...localStorage }));
async function add(page: Page, tea: string) {
  await button(page, 'New tea').click();
  await page.getByLabel('Name').fill(tea);
  await page.keyboard.press('Enter');
}

describe.runIf(has('Chromium', chromiumPath))("the web template's kit", { timeout: 300_000 }, () => {
  const cleanUps: Parameters<AtEnd>[0][] = [];
  let project: Awaited<ReturnType<typeof checkedProject>>;
  let built: Awaited<ReturnType<typeof project.prompt>>;
  beforeAll(async () => {
    const steps = [
      step('click', 'New tea'),
      step('fill', 'Name', 'Assam'),
      step('click', 'Save'),
      step('expect', 'Teas: 2'),
    ];
    const files = { 'src/App.tsx': APP, '.mana/flows/add-a-tea.json': JSON.stringify({ steps }) };
    project = await checkedProject([writes(files), DONE], {}, (cleanUp) => cleanUps.unshift(cleanUp));
    built = await project.prompt('A tea shelf');
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps) await cleanUp();
  });

  it('passes every check, with no warning', () => {
    expect([built.status, built.verdict]).toMatchObject(['completed', { status: 'working', warnings: [] }]);
  });

  it('a dialog takes the focus, keeps it from the page, and gives it back however it closes', async () => {
    const { page, errors } = await openPage(built.url);
    const dialog = page.getByRole('dialog', { name: 'Add a tea' });
    const closings = [
      () => page.keyboard.press('Escape'),
      () => button(page, 'Close').click(),
      () => page.keyboard.type('Sencha\n'),
    ];
    for (const close of closings) {
      await button(page, 'New tea').press('Enter');
      expect(await dialog.getByLabel('Name').evaluate((field) => field === document.activeElement)).toBe(true);
      await close();
      await dialog.waitFor({ state: 'detached' });
      expect(await hasFocus(page, 'New tea')).toBe(true);
    }

    await add(page, 'Sencha');
    await dialog.getByRole('alert').waitFor();
    const described = await page
      .getByLabel('Name')
      .evaluate((field) => [
        field.getAttribute('aria-invalid'),
        ...`${field.getAttribute('aria-describedby')}`.split(' ').map((id) => document.getElementById(id)?.textContent),
      ]);
    expect(described).toEqual(['true', 'As on the tin', 'You have that one.']);
    for (let presses = 0; presses < 7; presses++) {
      await page.keyboard.press('Tab');
      expect(await page.locator('#root :focus').count()).toBe(0);
    }
    // It is in the middle, though it is written among spaced children.
    const { y = 0, height = 0 } = (await dialog.boundingBox()) ?? {};
    expect(y + height / 2).toBeCloseTo(360, -1);
    await button(page, 'Close').click();

    await button(page, 'Remove Oolong').press('Enter');
    await page.keyboard.press('Enter');
    expect([await hasFocus(page, 'Remove Oolong'), await teasOn(page)()]).toEqual([true, ['Oolong', 'Sencha']]);
    await button(page, 'Remove Oolong').click();
    await button(page, 'Delete').click();
    await expect.poll(teasOn(page)).toEqual(['Sencha']);
    expect(errors).toEqual([]);
  });

  it('has one navigation at each width, which marks the current page, and a className wins', async () => {
    const { page } = await openPage(built.url);
    expect(await button(page, 'New tea').evaluate((each) => getComputedStyle(each).borderRadius)).toBe('0px');
    for (const [width, name, isAtBottom] of [
      [1280, 'Options', false],
      [320, 'Shelves', true],
    ] as const) {
      await page.setViewportSize({ width, height: 600 });
      const nav = page.getByRole('navigation');
      await nav.getByRole('link', { name }).click();
      await expect.poll(() => nav.locator('[aria-current=page]').allInnerTexts()).toEqual([name]);
      expect(Number((await nav.boundingBox())?.y) > 500).toBe(isAtBottom);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
  });

  it('useStored is shared by components and tabs, follows its key, and outlasts a reload', async () => {
    const { page } = await openPage(built.url);
    const [other] = await Promise.all([page.waitForEvent('popup'), page.evaluate(() => void open('/'))]);
    await add(other, 'Assam');
    await page.getByText('Teas: 2').waitFor();
    // A write of which this tab has not heard yet.
    await page.evaluate(() => localStorage.setItem('home', '["Oolong","Assam","Pu-erh"]'));
    await add(page, 'Sencha');
    await page.getByLabel('Shelf').selectOption('office');
    await add(page, 'Mint');
    await expect.poll(teasOn(page)).toEqual(['Oolong', 'Mint']);
    await page.reload();
    for (const tab of [page, other]) await expect.poll(teasOn(tab)).toEqual(['Oolong', 'Assam', 'Pu-erh', 'Sencha']);

    await page.getByRole('link', { name: 'Options' }).click();
    const caddy = await page.getByRole('heading', { name: 'Caddy' }).innerText();
    for (const kind of ['Date', 'Map', 'Set'])
      await expect(page.evaluate(`setCaddy([{ at: new ${kind}() }])`)).rejects.toThrow(/useStored cannot save/);
    await page.reload();
    expect(await page.getByRole('heading').innerText()).toBe(caddy);
  });

  it('useStored keeps a copy of what it cannot read', async () => {
    const { page, errors } = await openPage(built.url);
    for (const text of ['["Ass', '{"teas":[]}', 'null']) {
      await page.evaluate((foreign) => localStorage.setItem('home', foreign), text);
      await page.reload();
      await page.getByRole('alert').getByText('could not be read').waitFor();
      expect((await stored(page)).home).toBe(text);
      await add(page, 'Mint');
      await page.getByText('Teas: 2').waitFor();
      expect(Object.values(await stored(page))).toEqual(expect.arrayContaining([text, '["Oolong","Mint"]']));
    }
    expect(errors).toEqual([]);
  });

  it('useStored goes on in memory and says so while the storage is full or denied', async () => {
    const { page, errors } = await openPage(built.url);
    await add(page, 'Assam');
    await page.getByText('Teas: 2').waitFor();
    await page.evaluate(() => {
      for (let size = 2 ** 23; size >= 1; size /= 2)
        try {
          localStorage.setItem('filler', (localStorage.getItem('filler') ?? '') + 'x'.repeat(size));
        } catch {}
    });
    await add(page, 'Mint');
    await page.getByRole('alert').getByText('not being saved').waitFor();
    await button(page, 'Dismiss').click();
    await page.evaluate(() => localStorage.removeItem('filler'));
    await add(page, 'Sencha');
    await expect.poll(() => stored(page)).toEqual({ home: '["Oolong","Assam","Mint","Sencha"]' });

    await page.addInitScript(() =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Denied', 'SecurityError');
        },
      }),
    );
    await page.reload();
    await add(page, 'Chai');
    await page.getByRole('alert').getByText('not being saved').waitFor();
    expect([await teasOn(page)(), errors]).toEqual([['Oolong', 'Chai'], []]);
  });

  it("a pick of a part is at the app's own line, where its text is changed", async () => {
    const { page } = await openPage(built.url);
    const entryPoints = ['packages/server/src/preview/frame-sources.ts'];
    const [picker] = buildSync({ entryPoints, bundle: true, write: false, globalName: 'picker' }).outputFiles;
    await page.addScriptTag({ content: picker.text });
    for (const [from, to] of [
      ['New tea', 'Another tea'],
      ['Steep', 'Brew'],
      ['Shelf', 'Cupboard'],
    ]) {
      const [own, ...usedAt] = await page
        .getByText(from, { exact: true })
        .evaluate((each) => Reflect.get(window, 'picker').sourcesOf(each));
      expect(own.path).toBe('src/App.tsx');
      expect(APP.split('\n')[own.line - 1]).toContain(from);
      await project.builder.files.editText('app', { selection: { tag: 'button', ...own, usedAt }, from, to });
      await page.getByText(to).waitFor();
    }
  });
});
