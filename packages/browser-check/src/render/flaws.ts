import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Device, Flaw } from '@buildloop/core';
import { z } from 'zod';
import type { Classes } from '../page/probe.js';
import { BRISK, settle } from '../page/settle.js';
import type { Tab } from '../page/tab.js';
import { clip } from '../text.js';

/** The narrowest phone that the prompts ask for. */
const PHONE_WIDTH = 375;
/** One or two classes with no effect are slips. This many, or half of all, mean that a style sheet is missing. */
const MANY_CLASSES = 3;
const MAX_CLASSES_NAMED = 8;
const MAX_MARKUP_CHARS = 150;

/** A page's title and language are not worth a turn of the model's, and Expo sets neither. */
const RUN_AXE = `axe.run(document, {
  runOnly: ['wcag2a', 'wcag2aa'], resultTypes: ['violations'], iframes: false, preload: false, selectors: false,
  rules: { 'document-title': { enabled: false }, 'html-has-lang': { enabled: false } },
}).then(({ violations }) => violations.map(({ id, help, impact, nodes }) => ({
  help: id === 'color-contrast' ? nodes[0].any[0].message : help, impact, count: nodes.length, html: nodes[0].html,
})))`;
const violationsSchema = z.array(z.object({ help: z.string(), impact: z.string(), count: z.int(), html: z.string() }));

type Found = Omit<Flaw, 'path'>;

/** Looks for classes with no effect, serious faults of accessibility, and what does not fit a phone. */
export async function flawsIn(tab: Tab, device: Device): Promise<Found[]> {
  const classes = await tab.ask('classes');
  return [
    ...(classes ? classFlaws(classes) : []),
    ...(await accessibilityFlaws(tab)),
    ...(await overflow(tab, device)),
  ];
}

function classFlaws({ all, utilities, overridden }: Classes): Found[] {
  const named = (names: string[]): string =>
    names.slice(0, MAX_CLASSES_NAMED).join(', ') + (names.length > MAX_CLASSES_NAMED ? ' and more' : '');
  const isUnstyled = all.unknown.length >= MANY_CLASSES && all.unknown.length >= all.used / 2;
  const { unknown, used } = isUnstyled ? all : utilities;
  if (unknown.length > 0) {
    const message = `uses classes that no style sheet defines, so they have no effect: ${named(unknown)}.`;
    return [{ kind: 'styles', message, isGrave: unknown.length >= Math.min(MANY_CLASSES, used / 2) }];
  }
  const message = `uses classes that have no effect, since a stronger rule undoes them: ${named(overridden)}. Move any reset of margins and paddings into @layer base.`;
  return overridden.length > 0 ? [{ kind: 'styles', message, isGrave: true }] : [];
}

/** axe runs in a world of its own, where the page's scripts neither see nor change it. */
async function accessibilityFlaws({ session }: Tab): Promise<Found[]> {
  const axe = await readFile(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
  const run = async (): Promise<unknown> => {
    const { frameTree } = await session.send('Page.getFrameTree');
    const world = await session.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id });
    const options = { contextId: world.executionContextId, awaitPromise: true, returnByValue: true };
    return (await session.send('Runtime.evaluate', { expression: `${axe};${RUN_AXE}`, ...options })).result.value;
  };
  // It fails if the page moves on meanwhile.
  const { data: violations = [] } = violationsSchema.safeParse(await run().catch(() => {}));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ help, count, html }) => ({
      kind: 'accessibility',
      message: `is not accessible. ${help}: ${clip(html, MAX_MARKUP_CHARS)}${count > 1 ? ` and ${count - 1} more` : ''}.`,
    }));
}

async function overflow(tab: Tab, device: Device): Promise<Found[]> {
  const { page } = tab;
  const size = page.viewportSize() ?? { width: PHONE_WIDTH, height: 800 };
  const resize = async (width: number): Promise<void> => {
    await page.setViewportSize({ ...size, width });
    await settle(tab, 0, { ...BRISK, patienceMs: 0 });
  };
  await resize(PHONE_WIDTH);
  // A phone app never scrolls sideways: what is too wide is cut off.
  const widest = await tab.ask('overflow', device === 'phone');
  await resize(size.width);
  return widest ? [{ kind: 'styles', message: `does not fit a phone that is ${PHONE_WIDTH} px wide: ${widest}.` }] : [];
}
