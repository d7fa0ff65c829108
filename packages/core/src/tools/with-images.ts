import { z } from 'zod';
import { checkInput } from '../protocol/errors.js';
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
 * For a tool to return: a text, and images that the model sees after it. It throws for an image that providers would
 * refuse. The type is read from the bytes, whatever `mediaType` says.
 */
export function withImages(text: string, images: { data: ImageInput; mediaType?: string }[]): unknown {
  checkInput('withImages()', z.array(z.object({})), images);
  const given = images.map(({ data }) => data);
  return new IllustratedOutput(text, checkImages('withImages()', given));
}
