import { withoutImages } from '../log/history.js';
import type { ImagePart, Message } from '../protocol/messages.js';

/** An image is few tokens and many bytes. Gemini takes a request of 20 MB, and Anthropic one of 100 images. */
const MOST = { base64Chars: 16_100_000, images: 100 };

/** Whether a provider would refuse these messages for their images, whatever the window. */
export function hasTooManyImages(messages: readonly Message[]): boolean {
  const images: ImagePart[] = [];
  for (const message of messages) {
    if (message.role === 'tool') for (const result of message.content) images.push(...(result.images ?? []));
    if (message.role === 'user') for (const part of message.content) if (part.type === 'image') images.push(part);
  }
  return images.length > MOST.images || images.reduce((sum, { data }) => sum + data.length, 0) > MOST.base64Chars;
}

/** With notes in place of as many of the oldest messages' images as must go. */
export function withinImageBudget(messages: readonly Message[]): Message[] {
  const kept = [...messages];
  for (const [index, message] of messages.entries()) if (hasTooManyImages(kept)) kept[index] = withoutImages(message);
  return kept;
}
