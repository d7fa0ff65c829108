import { capture } from '../page/capture.js';
import type { Tab } from '../page/tab.js';

/** Enough for a card in a list of projects. */
const LONGER_SIDE = 480;
/** Every verdict stores one in the log. */
const MAX_CHARS = 30_000;
const QUALITIES = [70, 40, 15];

/** A small JPEG of what the tab shows, as a `data:` URL. */
export async function thumbnailOf(tab: Tab): Promise<string | undefined> {
  for (const quality of QUALITIES) {
    const data = await capture(tab, { quality, longerSide: LONGER_SIDE });
    const url = data && `data:image/jpeg;base64,${data}`;
    if (url && url.length <= MAX_CHARS) return url;
  }
  return undefined;
}
