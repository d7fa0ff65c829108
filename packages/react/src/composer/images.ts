/** The engine's limit for one prompt. */
export const MAX_IMAGES = 8;
/** Models scale anything larger down to about this themselves. */
const MAX_SIDE = 1_568;
/** Eight of these fit the engine's limit for a prompt, 12 MB. */
const MAX_BYTES = 1_400_000;
const SENT_AS_IT_IS = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

export function isImage(file: File): boolean {
  return file.type.startsWith('image/') && file.type !== 'image/svg+xml';
}

/** A `data:` URL of the image, scaled down if it is large. It rejects if the browser cannot read it. */
export async function prepareImage(file: File): Promise<string> {
  const bitmap = await createImageBitmap(file);
  const scale = Math.min(1, MAX_SIDE / Math.max(bitmap.width, bitmap.height));
  const fits = scale === 1 && file.size <= MAX_BYTES && SENT_AS_IT_IS.includes(file.type);
  const blob = fits ? file : await asJpeg(bitmap, scale);
  bitmap.close();
  return dataUrlOf(blob);
}

function asJpeg(bitmap: ImageBitmap, scale: number): Promise<Blob> {
  const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * scale), Math.ceil(bitmap.height * scale));
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  // JPEG would turn what is transparent black.
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.85 });
}

export function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** For an image in the conversation. */
export function sourceOf({ mediaType, data }: { mediaType: string; data: string }): string {
  return `data:${mediaType};base64,${data}`;
}
