import type { Tab } from '../page/tab.js';

/** Enough for a card in a list of projects. */
const LONGER_SIDE = 480;
/** Every verdict stores one in the log. */
const MAX_CHARS = 30_000;
const QUALITIES = [70, 40, 15];

/** A small JPEG of what the tab shows, as a `data:` URL. */
export async function thumbnailOf({ session }: Tab): Promise<string | undefined> {
  const { cssVisualViewport: seen } = await session.send('Page.getLayoutMetrics');
  const { pageX: x, pageY: y, clientWidth: width, clientHeight: height } = seen;
  // Playwright's own screenshots cannot be scaled.
  const clip = { x, y, width, height, scale: LONGER_SIDE / Math.max(width, height) };
  for (const quality of QUALITIES) {
    const { data } = await session.send('Page.captureScreenshot', { format: 'jpeg', quality, clip });
    const url = `data:image/jpeg;base64,${data}`;
    if (url.length <= MAX_CHARS) return url;
  }
  return undefined;
}
