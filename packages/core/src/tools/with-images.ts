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

/** For a tool to return: a text, and images that the model sees after it. It throws for one that providers would refuse. */
export function withImages(text: string, images: readonly ImageInput[]): unknown {
  return new IllustratedOutput(text, checkImages('withImages()', images));
}
