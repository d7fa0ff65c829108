import type { Tab } from './tab.js';

/** Small text stays sharp, at a fraction of a PNG's size when there are photos. */
export const SCREENSHOT_QUALITY = 80;

/**
 * A JPEG of what the tab shows, in base64, or nothing if it is between documents. Playwright's own screenshots cannot be
 * scaled, and wait for fonts that may never come.
 */
export async function capture(
  { session }: Tab,
  { quality, longerSide }: { quality: number; longerSide?: number },
): Promise<string | undefined> {
  try {
    const { cssVisualViewport: seen } = await session.send('Page.getLayoutMetrics');
    const { pageX: x, pageY: y, clientWidth: width, clientHeight: height } = seen;
    const clip = { x, y, width, height, scale: longerSide ? longerSide / Math.max(width, height) : (seen.scale ?? 1) };
    return (await session.send('Page.captureScreenshot', { format: 'jpeg', quality, clip })).data;
  } catch {
    return undefined;
  }
}
