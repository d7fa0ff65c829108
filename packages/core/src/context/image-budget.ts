import { withoutImages } from '../log/history.js';
import type { ImagePart, Message } from '../protocol/messages.js';

/** An image is few tokens and many bytes. Gemini takes a request of 20 MB, and Anthropic one of 100 images. */
const MOST = { base64Chars: 16_100_000, images: 100 };

function imagesIn({ content }: Message): ImagePart[] {
  return content.flatMap((part) => ('output' in part ? (part.images ?? []) : part.type === 'image' ? part : []));
}

/** Whether a provider would refuse these messages for their images, whatever the window. */
export function hasTooManyImages(messages: readonly Message[]): boolean {
  const images = messages.flatMap(imagesIn);
  return images.length > MOST.images || images.reduce((sum, { data }) => sum + data.length, 0) > MOST.base64Chars;
}

/** With notes in place of as many of the oldest messages' images as must go. */
export function withinImageBudget(messages: readonly Message[]): Message[] {
  const kept = [...messages];
  for (const [index, message] of messages.entries()) if (hasTooManyImages(kept)) kept[index] = withoutImages(message);
  return kept;
}
