import { imageDimensionsFromData } from 'image-dimensions';
import { z } from 'zod';
import { BuildloopError, checkInput } from '../protocol/errors.js';
import type { ImageInput, ImagePart } from '../protocol/messages.js';

/** Anthropic takes 5 MB of base64 for one image, and 8,000 pixels a side. No provider's limits are lower. */
const MAX_IMAGE_BYTES = 3_750_000;
const MAX_SIDE = 8_000;
/** In base64 they leave room for the conversation in Gemini's 20 MB request. */
const MAX_TOTAL_BYTES = 12_000_000;
const MAX_IMAGES = 8;

/** The types that all providers take, each with the sign that a file was not cut short. Some have bytes after it. */
const IS_WHOLE: Record<string, (bytes: Buffer) => boolean> = {
  png: (bytes) => bytes.includes('IEND'),
  jpeg: (bytes) => bytes.includes('ffd9', startOfScan(bytes), 'hex'),
  gif: (bytes) => bytes.lastIndexOf('003b', undefined, 'hex') > 0,
  webp: (bytes) => bytes.length >= bytes.readUInt32LE(4) + 8,
};

/** Past the segments of a JPEG's head, one of which may hold a thumbnail with an ending of its own. */
function startOfScan(bytes: Buffer): number {
  let at = 2;
  while (at + 4 <= bytes.length && bytes[at] === 0xff && bytes[at + 1] !== 0xda)
    at += bytes[at + 1] === 0xff ? 1 : 2 + bytes.readUInt16BE(at + 2);
  return at;
}

const imagesSchema = z.object({
  images: z
    .array(z.union([z.string(), z.instanceof(Uint8Array)], { error: 'must be bytes, base64 or a data: URL' }))
    .max(MAX_IMAGES, `must be at most ${MAX_IMAGES}`),
});

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 10_000) / 100} MB`;

/** An image that providers take, whatever its name or its stated type. A refusal calls it `name`. */
export function checkImage(name: string, image: ImageInput): ImagePart {
  const refuse = (code: 'invalid_input' | 'too_large', why: string): BuildloopError =>
    new BuildloopError(code, `${name} ${why}.`);
  const bytes =
    typeof image === 'string'
      ? Buffer.from(image.replace(/^data:[^,]{0,200},/, ''), 'base64')
      : Buffer.from(image.buffer, image.byteOffset, image.length);
  if (bytes.length > MAX_IMAGE_BYTES)
    throw refuse(
      'too_large',
      `is ${megabytes(bytes.length)}, and the limit for an image is ${megabytes(MAX_IMAGE_BYTES)}. Scale it down`,
    );

  const { type = '', width = 0, height = 0 } = imageDimensionsFromData(bytes) ?? {};
  const isWhole = IS_WHOLE[type];
  if (!isWhole && type)
    throw refuse('invalid_input', `is in ${type.toUpperCase()}. Convert it to PNG, JPEG, GIF or WebP`);
  if (!isWhole) throw refuse('invalid_input', 'is not a PNG, JPEG, GIF or WebP image');
  if (width * height === 0 || !isWhole(bytes)) throw refuse('invalid_input', 'is damaged or cut short');
  if (Math.max(width, height) > MAX_SIDE)
    throw refuse(
      'too_large',
      `is ${width} by ${height} pixels, and the limit for a side is ${MAX_SIDE}. Scale it down`,
    );
  return { type: 'image', mediaType: `image/${type}`, data: bytes.toString('base64') };
}

/** The images that a caller passed to `what`. */
export function checkImages(what: string, images: readonly ImageInput[] = []): ImagePart[] {
  checkInput(what, imagesSchema, { images });
  const parts = images.map((image, index) => checkImage(`Image ${index + 1}`, image));
  const total = parts.reduce((sum, { data }) => sum + Buffer.byteLength(data, 'base64'), 0);
  if (total <= MAX_TOTAL_BYTES) return parts;
  const message = `The images are ${megabytes(total)} together, and the limit is ${megabytes(MAX_TOTAL_BYTES)}. Send fewer.`;
  throw new BuildloopError('too_large', message);
}
