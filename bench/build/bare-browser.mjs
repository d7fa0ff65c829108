// Notes the page loads, clicks and typing of a build's checks, and does the same again with Playwright alone.
import { chromium } from 'playwright-core';

const NOTE = 'noteForBench';

/** Runs in the page. */
function watchUser(note) {
  const pathOf = (element) =>
    element === document.body
      ? 'body'
      : `${pathOf(element.parentElement)}>:nth-child(${[...element.parentElement.children].indexOf(element) + 1})`;
  const tell = (action, { target }) => window[note]({ action, path: pathOf(target), value: target.value });
  // A click that a key or a label causes has no pointer of its own.
  addEventListener('pointerup', (event) => tell('click', event), true);
  addEventListener('input', (event) => /^(?:checkbox|radio)$/.test(event.target.type) || tell('fill', event), true);
  addEventListener('keydown', (event) => event.key === 'Enter' && tell('enter', event), true);
}

/** Has `object[name]` hand each result to `then`. Gives a function that undoes that. */
function follow(object, name, then) {
  const method = object[name];
  object[name] = async (...given) => {
    const result = await method.apply(object, given);
    await then(result, ...given);
    return result;
  };
  return () => delete object[name];
}

/** Gives the options of the browser that `work` launches, and the actions in each tab of each context. */
export async function record(work) {
  const recording = { contexts: [] };
  async function watchTab(page, tabs) {
    const actions = [];
    tabs.push(actions);
    await page.exposeFunction(NOTE, (action) => void actions.push(action));
    await page.addInitScript(watchUser, NOTE);
    follow(page, 'goto', (_, url) => actions.push({ action: 'goto', value: new URL(url).pathname }));
    follow(page, 'reload', () => actions.push({ action: 'reload' }));
    follow(page, 'evaluate', (_, code) => code === 'history.back()' && actions.push({ action: 'back' }));
  }
  const undo = follow(chromium, 'launch', (browser, options) => {
    recording.launch = options;
    follow(browser, 'newContext', (context, { viewport }) => {
      const tabs = [];
      recording.contexts.push({ viewport, tabs });
      follow(context, 'newPage', (page) => watchTab(page, tabs));
    });
  });
  await work().finally(undo);
  return recording;
}

/** Runs in the page. It throws if the element is not there, so a replay cannot quietly do less. */
async function aim({ action, path, value }) {
  for (let frames = 0; !document.querySelector(path); frames++) {
    if (frames > 600) throw new Error(`The replay finds no ${path}`);
    await new Promise(requestAnimationFrame);
  }
  const element = document.querySelector(path);
  if (action === 'fill') {
    Object.getOwnPropertyDescriptor(element.constructor.prototype, 'value').set.call(element, value);
    for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, { bubbles: true }));
  }
  if (action === 'enter') element.focus();
  element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Runs in the page. */
async function untilDrawn() {
  while (!document.querySelector('#root > *')) await new Promise((resolve) => setTimeout(resolve, 50));
  await document.fonts.ready;
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
}

export const launch = (recording) => chromium.launch(recording.launch);

/** It waits only until each action has been drawn, and looks for no fault. */
export async function replay(browser, { contexts }, url) {
  for (const { viewport, tabs } of contexts) {
    const context = await browser.newContext({ viewport });
    for (const actions of tabs) {
      const page = await context.newPage();
      for (const step of actions) {
        const place = step.path && (await page.evaluate(aim, step));
        if (step.action === 'goto') await page.goto(url + step.value);
        if (step.action === 'reload') await page.reload();
        if (step.action === 'back') await page.goBack();
        if (step.action === 'click') await page.mouse.click(...place);
        if (step.action === 'enter') await page.keyboard.press('Enter');
        if (step.action !== 'fill') await page.evaluate(untilDrawn);
      }
      if (actions !== tabs.at(-1)) await page.evaluate('localStorage.clear()');
      await page.close();
    }
    await context.close();
  }
}
