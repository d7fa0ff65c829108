import { posix } from 'node:path';
import type { FlowStep, ReplayOptions } from '@buildloop/core';
import type { Page } from 'playwright-core';
import { LATE, within } from '../waiting.js';
import { findTarget } from './find-target.js';
import { quote, StepFailure } from './step.js';

const CHOOSER_MS = 10_000;
const PICTURE_PX = 96;

const PDF = `%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]>>endobj
trailer<</Root 1 0 R>>
%%EOF
`;
const TEXTS: Record<string, string> = {
  '.pdf': PDF,
  '.txt': 'Notes from the spring walk.\n',
  '.csv': 'name,amount\nApples,3\nPears,5\n',
  '.json': '[]\n',
};
const PICTURES: Record<string, 'png' | 'jpeg'> = { '.png': 'png', '.jpg': 'jpeg', '.jpeg': 'jpeg' };

/** Gives a file to a file field, or to the chooser that a button opens. */
export async function upload(page: Page, step: FlowStep, readFile: ReplayOptions['readFile']): Promise<void> {
  const path = step.value ?? '';
  const bytes = (await readFile(path)) ?? (await madeUp(page, path));
  // Playwright takes the type from the name.
  const file = { name: posix.basename(path), mimeType: '', buffer: Buffer.from(bytes) };
  // Such a field is often hidden behind its label.
  const field = page.getByLabel(step.target ?? '').and(page.locator('input[type=file]'));
  if (step.target && (await field.count()) >= (step.nth ?? 1))
    return field.nth((step.nth ?? 1) - 1).setInputFiles(file);

  const button = await findTarget(page, { ...step, action: 'click' });
  const opening = page.waitForEvent('filechooser');
  opening.catch(() => {});
  await button.click({ force: true, noWaitAfter: true });
  const chooser = await within(CHOOSER_MS, opening);
  if (chooser === LATE) throw new StepFailure('It does not ask for a file.');
  await chooser.setFiles(file);
}

async function madeUp(page: Page, path: string): Promise<Uint8Array> {
  const ending = path.includes('/') ? '' : posix.extname(path).toLowerCase();
  const [text, type] = [TEXTS[ending], PICTURES[ending]];
  if (text) return Buffer.from(text);
  // A corner of the page is a real picture, of either type.
  if (type) return page.screenshot({ type, clip: { x: 0, y: 0, width: PICTURE_PX, height: PICTURE_PX } });
  const endings = [...Object.keys(TEXTS), ...Object.keys(PICTURES)].join(', ');
  throw new StepFailure(
    `The project has no file ${quote(path)}. For a made-up one, give only a name that ends in ${endings}.`,
  );
}
