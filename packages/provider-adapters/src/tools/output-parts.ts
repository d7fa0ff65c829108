import { withImages } from '@buildloop/core';

/** As many as `withImages` takes. */
const MAX_IMAGES = 8;

/** Text, or a file whose `data` is base64. */
export type OutputPart = string | { mediaType: string; data: string; name?: string };

/** What a tool returns for `parts`. A file that the model cannot take is named in its place, so that it knows of it. */
export function toOutput(parts: OutputPart[]): unknown {
  const images: string[] = [];
  const lines = parts.map((part) => {
    if (typeof part === 'string' || images.length === MAX_IMAGES || !isShowable(part.data)) return textOf(part);
    return `[Image ${images.push(part.data)}]`;
  });
  const text = lines.join('\n') || 'Done. The tool gave no output.';
  return images.length > 0 ? withImages(text, images) : text;
}

export function textOf(part: OutputPart): string {
  if (typeof part === 'string') return part;
  const { mediaType, data, name } = part;
  const bytes = Buffer.from(data, 'base64');
  if (/^text\/|[/+](json|xml|yaml)\b/.test(mediaType)) return (name ? `[${name}]\n` : '') + bytes.toString();
  return `[Not shown: ${name ? `${name}, ` : ''}${mediaType}, ${bytes.length} bytes]`;
}

/** One bad image must not fail a call that has taken effect. */
function isShowable(data: string): boolean {
  try {
    withImages('', [data]);
    return true;
  } catch {
    return false;
  }
}
