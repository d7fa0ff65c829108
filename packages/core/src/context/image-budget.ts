import { imageDimensionsFromData } from 'image-dimensions';
import { withoutImages } from '../log/history.js';
import type { ImagePart, Message } from '../protocol/messages.js';

/** An image is few tokens and many bytes. Gemini takes a request of 20 MB, and Anthropic one of 100 images. */
const MOST = { base64Chars: 16_100_000, images: 100 };
/** Past this many images, Anthropic takes none with a longer side. */
const MANY = { images: 20, side: 2_000 };

// Images never change, and each turn asks again.
const longerSides = new WeakMap<ImagePart, number>();

export function imagesIn(messages: readonly Message[]): ImagePart[] {
  const images: ImagePart[] = [];
  for (const message of messages) {
    if (message.role === 'tool') for (const result of message.content) images.push(...(result.images ?? []));
    if (message.role === 'user') for (const part of message.content) if (part.type === 'image') images.push(part);
  }
  return images;
}

/** Whether a provider would refuse these messages for their images, whatever the window. */
export function hasTooManyImages(messages: readonly Message[]): boolean {
  const images = imagesIn(messages);
  return (
    images.length > MOST.images ||
    images.reduce((sum, { data }) => sum + data.length, 0) > MOST.base64Chars ||
    (images.length > MANY.images && images.some((image) => longerSide(image) > MANY.side))
  );
}

/** With notes in place of as many of the oldest messages' images as must go. */
export function withinImageBudget(messages: readonly Message[]): Message[] {
  const kept = [...messages];
  for (const [index, message] of messages.entries()) if (hasTooManyImages(kept)) kept[index] = withoutImages(message);
  return kept;
}

function longerSide(image: ImagePart): number {
  if (!longerSides.has(image)) {
    const { width = 0, height = 0 } = imageDimensionsFromData(Buffer.from(image.data, 'base64')) ?? {};
    longerSides.set(image, Math.max(width, height));
  }
  return longerSides.get(image) ?? 0;
}
