import type { Client } from '@buildloop/core/client';
import type { UseQueryOptions } from '@tanstack/react-query';
import { dataUrlOf } from '../composer/images.js';
import { decodeText, type FileText } from './file-text.js';
import { imageTypeOf } from './image-type.js';
import type { ProjectFile } from './use-files.js';

/** An unsaved edit has to fit in localStorage, which holds about 5 MB. */
const MAX_TEXT_BYTES = 1_000_000;
const MAX_IMAGE_BYTES = 20_000_000;

/** With neither `text` nor `imageUrl`, it is some other kind of file. */
export interface FileContent {
  hash: string;
  /** The one that it was read at. */
  checkpointId: string;
  text?: FileText;
  imageUrl?: string;
}

export function isTooLarge({ path, size }: ProjectFile): boolean {
  return size > (imageTypeOf(path) ? MAX_IMAGE_BYTES : MAX_TEXT_BYTES);
}

/** A file is read again only when `hash` changes. */
export function contentQuery(
  { client, projectId }: { client: Client; projectId: string },
  { path, checkpointId, hash }: { path: string; checkpointId: string; hash: string },
): UseQueryOptions<FileContent> {
  return {
    queryKey: [projectId, 'file', path, hash],
    async queryFn() {
      const bytes = (await client.files.read(projectId, path, { checkpointId })).slice();
      const type = imageTypeOf(path);
      const shown = type ? { imageUrl: await dataUrlOf(new Blob([bytes], { type })) } : { text: decodeText(bytes) };
      return { hash, checkpointId, ...shown };
    },
    staleTime: Number.POSITIVE_INFINITY,
  };
}
