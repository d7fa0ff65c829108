import { z } from 'zod';
import { checkInput } from '../protocol/errors.js';
import type { ImagePart } from '../protocol/messages.js';

/** Anthropic's limit for one image, which is the lowest of the providers'. */
const MAX_IMAGE_CHARS = 5_000_000;
const MAX_IMAGES = 8;

const imagesSchema = z
  .array(
    z.object({
      mediaType: z.enum(['image/png', 'image/jpeg', 'image/webp', 'image/gif']),
      data: z.string().min(1).max(MAX_IMAGE_CHARS),
    }),
  )
  .max(MAX_IMAGES);

export class IllustratedOutput {
  readonly text: string;
  readonly images: ImagePart[];

  constructor(text: string, images: ImagePart[]) {
    this.text = text;
    this.images = images;
  }
}

/** For a tool to return: a text, and images that the model sees after it. Their `data` is base64. */
export function withImages(text: string, images: Omit<ImagePart, 'type'>[]): unknown {
  const checked = checkInput('withImages()', imagesSchema, images);
  return new IllustratedOutput(
    text,
    checked.map((image) => ({ type: 'image', ...image })),
  );
}
