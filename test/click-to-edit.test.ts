import { scriptedModel } from '@buildloop/core/testing';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { chromiumPath } from './support/machine.js';
import { has, withSlow } from './support/needs.js';
import { servePlayground, visit } from './support/playground.js';
import { write } from './support/real-project.js';

const BUTTON = `export function Button({ children, onClick }) {
  return <button type="button" onClick={onClick}>{children}</button>;
}
`;
const APP = `import { useState } from 'react';
import { Button } from './Button';

const TEAS = ['Oolong'];

export default function App() {
  const [cups, setCups] = useState(0);
  return (
    <main>
      <h1>Tea &amp; biscuits</h1>
      <Button onClick={() => setCups(cups + 1)}>Pour</Button>
      <p>Cups: {cups}</p>
      {TEAS.map((tea) => <h2 key={tea}>{tea}</h2>)}
    </main>
  );
}
`;

describe.runIf(has('Chromium', chromiumPath))('on real Vite', { timeout: 400_000 }, () => {
  it('a picked element goes with the prompt, its text is changed with no model, and a save wakes the preview', async () => {
    const model = scriptedModel([
      { calls: [write('src/Button.tsx', BUTTON), write('src/App.tsx', APP)] },
      { text: 'Built.' },
      { text: 'Seen.' },
    ]);
    const { url, client, root, port, close } = await servePlayground(model);
    const { page, button, message, chat, app, editor, tab, say, done, projectId } = await visit(url);
    const source = async () => Buffer.from(await client.files.read(projectId(), 'src/App.tsx')).toString();
    const pick = async (element) => {
      await element.waitFor();
      await button('Pick an element').click();
      await expect.poll(() => element.evaluate((each) => getComputedStyle(each).cursor)).toBe('crosshair');
      await element.click({ position: { x: 4, y: 8 } });
    };
    const retype = async (element, text: string) => {
      await pick(element);
      await button('Edit text').click();
      await page.keyboard.type(`${text}\n`);
    };
    await say('A tea counter');
    await done('Built.');

    await pick(app.getByRole('button', { name: 'Pour' }));
    await chat.getByText('Button.tsx:2').waitFor();
    await page.keyboard.type('Make it green\n');
    await done('Seen.');
    expect(await app.getByText('Cups:').innerText()).toBe('Cups: 0');
    expect(JSON.stringify(model.requests[2].messages.at(-1))).toMatch(
      /<button>.*Written at: src\/Button\.tsx:2.*used at: src\/App\.tsx:11.*Pour.*onClick=\{onClick\}.*Make it green/,
    );

    await retype(app.getByRole('heading', { name: 'Tea & biscuits' }), '<Tea> {time}');
    await retype(app.getByRole('heading', { name: '<Tea> {time}' }), 'Tea time');
    // A hot update moves each line down.
    await app.getByRole('heading', { name: 'Tea time' }).waitFor();
    await client.files.write(projectId(), 'src/App.tsx', `\n\n${(await source()).replace('Pour', 'Brew')}`);
    await retype(app.getByRole('button', { name: 'Brew' }), 'Pour a cup');
    await app.getByRole('button', { name: 'Pour a cup' }).click();
    await retype(app.getByText('Cups: 1'), 'Mugs:');
    await app.getByText('Mugs: 1').waitFor();

    await retype(app.getByRole('heading', { name: 'Oolong' }), 'Sencha');
    await expect.poll(() => message.inputValue()).toBe('Change the text “Oolong” to “Sencha”.');
    await button('Remove the picked element').click();

    await button('Pick an element').press('Enter');
    await expect.poll(() => app.locator('body').evaluate((body) => getComputedStyle(body).cursor)).toBe('crosshair');
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter']) await page.keyboard.press(key);
    await chat.getByText('App.tsx:14').waitFor();
    await button('Edit text').click();
    await page.keyboard.type('Half typed');
    await app.getByRole('button', { name: 'Pour a cup' }).click();
    await app.getByText('Mugs: 2').waitFor();
    expect(await page.getByRole('textbox', { name: 'New text' }).inputValue()).toBe('Half typed');
    await button('Remove the picked element').click();

    // The app cannot pick by itself. Asked to, it can report only a well-formed place in the project.
    const forge = (selection) =>
      app
        .locator('body')
        .evaluate(
          (_body, forged) => parent.postMessage({ type: 'buildloop:picked', selection: forged }, '*'),
          selection,
        );
    await forge({ tag: 'unasked', path: 'src/App.tsx', line: 1 });
    await button('Pick an element').click();
    await forge({ tag: 'forged', path: '../../etc/hosts', line: 1, text: { not: 'text' }, usedAt: 7 });
    await button('Remove the picked element').waitFor();
    const picked = await page.evaluate((id) => localStorage[`selection:${id}`], projectId());
    expect(JSON.parse(picked)).toEqual({ tag: 'forged', usedAt: [] });

    const built = Object.values(unzipSync(await client.projects.build(projectId())))
      .map((bytes) => strFromU8(bytes))
      .join();
    expect(built).toContain('Pour a cup');
    expect(built).not.toMatch(/__buildloopSources|src\/Button\.tsx/);
    model.assertDone();

    await tab('Code').click();
    await editor.getByText('Mugs').waitFor();
    await close();
    await servePlayground(model, { root, port });
    await editor.fill('export default () => <h1>Awake</h1>;');
    await editor.press('ControlOrMeta+s');
    await tab('Preview').click();
    await app.getByRole('heading', { name: 'Awake' }).waitFor();
  });
});

describe.runIf(withSlow() && has('Chromium', chromiumPath))('on real Expo', { timeout: 900_000 }, () => {
  it('an element of a phone app has its line, and its text is changed in place', async () => {
    const screen = "import { Text } from 'react-native';\n\nexport default () => <Text>Plants</Text>;\n";
    const model = scriptedModel([{ calls: [write('src/app/(tabs)/index.tsx', screen)] }, { text: 'Built.' }]);
    const { url } = await servePlayground(model);
    const { page, button, chat, app, say, done } = await visit(url);
    page.setDefaultTimeout(600_000);
    await page.getByRole('radio', { name: 'Mobile' }).click();
    await say('A plant diary');
    await done('Built.');

    await app.getByText('Plants').waitFor();
    await button('Pick an element').click();
    await expect.poll(() => app.locator('body').evaluate((body) => getComputedStyle(body).cursor)).toBe('crosshair');
    await app.getByText('Plants').click();
    await chat.getByText('index.tsx:3').waitFor();
    await button('Edit text').click();
    await page.keyboard.type('Ferns\n');
    await app.getByText('Ferns').waitFor();
  });
});
