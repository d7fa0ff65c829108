import type { ImageInput, ImagePart } from '../protocol/messages.js';
import { checkImages } from './check-image.js';

export class IllustratedOutput {
  readonly text: string;
  readonly images: ImagePart[];

  constructor(text: string, images: ImagePart[]) {
    this.text = text;
    this.images = images;
  }
}

/**
 * Creates a tool result that has both text and images. Return the result from a tool's `execute`, and the model sees
 * the images after the text. Throws `invalid_input` or `too_large` for an image that providers would reject.
 *
 * @example
 * ```ts
 * import { readFile } from 'node:fs/promises';
 * import { defineTool, withImages } from '@buildloop/core';
 * import { z } from 'zod';
 *
 * const showLogo = defineTool({
 *   name: 'show_logo',
 *   description: 'Shows the company logo.',
 *   input: z.object({}),
 *   execute: async () => withImages('This is the logo.', [await readFile('logo.png')]),
 * });
 * ```
 */
export function withImages(text: string, images: readonly ImageInput[]): unknown {
  return new IllustratedOutput(text, checkImages('withImages()', images));
}
