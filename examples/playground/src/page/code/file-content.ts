import type { UseQueryOptions } from '@tanstack/react-query';
import { dataUrlOf } from '../composer/images.js';
import { client } from '../data/client.js';
import { decodeText, type FileText } from './file-text.js';
import { imageTypeOf } from './image-type.js';
import type { ProjectFile } from './use-files.js';

/** An unsaved edit has to fit in localStorage, which holds about 5 MB. */
const MAX_TEXT_BYTES = 1_000_000;
const MAX_IMAGE_BYTES = 20_000_000;

/** With neither `text` nor `imageUrl`, it is some other kind of file. */
export interface FileContent {
  hash: string;
  text?: FileText;
  imageUrl?: string;
}

export function isTooLarge({ path, size }: ProjectFile): boolean {
  return size > (imageTypeOf(path) ? MAX_IMAGE_BYTES : MAX_TEXT_BYTES);
}

/** The same hash that the store gives a file. */
export async function hashOf(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** `version` is the hash in the list of files. The file is read again when that changes. */
export function contentQuery(projectId: string, path: string, version?: string): UseQueryOptions<FileContent> {
  return {
    queryKey: [projectId, 'file', path, version],
    async queryFn() {
      const bytes = (await client.files.read(projectId, path)).slice();
      const [hash, type] = [await hashOf(bytes), imageTypeOf(path)];
      return type
        ? { hash, imageUrl: await dataUrlOf(new Blob([bytes], { type })) }
        : { hash, text: decodeText(bytes) };
    },
  };
}
