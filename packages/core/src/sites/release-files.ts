// How a release is stored: each file's content as blobs, and two lists, which are blobs of JSON. This is part of the format.
import { posix } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { type Blobs, versionOf } from '../files/blobs.js';
import type { Build } from '../live/production-build.js';
import type { Tree } from '../log/checkpoints.js';
import type { StoredRelease } from '../log/releases.js';
import type { ProjectFile } from '../ports/sandbox.js';
import type { FileVersion } from '../protocol/events.js';
import { ENV_FILES } from '../stacks/release/layout.js';

/** A page's file is stored in pieces of this size, so that a range of a video never needs all of it in memory. */
export const PIECE_BYTES = 1_048_576;
/** Outside these sizes, or past this share of the original, compression is not worth its work. */
const COMPRESSED = { least: 256, most: 20_000_000, share: 0.9 };
/** The two above it take ten times as long, to save a few percent. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };

/** Vite's names, and Expo's. */
const HASHED_NAME = /^assets\/[^/]+-[\w-]{8}\.\w+$|[.-][\da-f]{32}(?:@[\d.]+x)?\.\w+$/;
/** Source maps hold the source, and a hidden file is seldom there on purpose. */
const NEVER_SERVED = /\.(?:[cm]?js|css)\.map$|(?:^|\/)\.(?!well-known\/)/;
const INLINE_MAP = /(?<=\/[/*]# sourceMappingURL=)data:application\/json;[\w;=-]*base64,[\w+/=]+/g;

export interface StoredContent {
  size: number;
  /** The hash of each piece. */
  pieces: string[];
}

export interface StoredPage {
  /** Set if its name changes with its content. */
  isHashed?: true;
  identity: StoredContent;
  br?: StoredContent;
  gzip?: StoredContent;
}

export function mayBeHashed(path: string): boolean {
  return HASHED_NAME.test(path);
}

/** The part of a build that visitors may have. */
export function servedPart(pages: ProjectFile[]): ProjectFile[] {
  return pages
    .filter(({ path }) => !NEVER_SERVED.test(path))
    .map(({ path, bytes }) => {
      if (!/\.(?:[cm]?js|css)$/.test(path)) return { path, bytes };
      return { path, bytes: Buffer.from(Buffer.from(bytes).toString('latin1').replace(INLINE_MAP, ''), 'latin1') };
    });
}

/** Stores a build for one release, and gives the hashes of its lists. `source` is the checkpoint that it was built from. */
export async function storeRelease(
  blobs: Blobs,
  releaseId: string,
  { pages, server }: Build,
  source: Tree,
): Promise<Pick<StoredRelease, 'pages' | 'server'>> {
  const content = new Map<string, { file: FileVersion; bytes: Uint8Array }>();
  const add = (bytes: Uint8Array, mode?: number): FileVersion => {
    const file = versionOf(bytes, mode);
    content.set(file.hash, { file, bytes });
    return file;
  };
  const addInPieces = (bytes: Uint8Array): StoredContent => ({
    size: bytes.length,
    pieces: Array.from(
      { length: Math.ceil(bytes.length / PIECE_BYTES) },
      (_, index) => add(bytes.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES)).hash,
    ),
  });
  const addList = (list: unknown[]): string => add(Buffer.from(JSON.stringify(list))).hash;

  // A file that was only copied, such as public/assets/team-portrait.png, keeps its name whatever it holds.
  const sourceNames = new Set([...source.keys()].map((path) => posix.basename(path)));
  const pageList: [string, StoredPage][] = [];
  for (const { path, bytes } of pages) {
    const page: StoredPage = { identity: addInPieces(bytes) };
    if (mayBeHashed(path) && !sourceNames.has(posix.basename(path))) page.isHashed = true;
    for (const [encoding, smaller] of await compressed(bytes)) page[encoding] = addInPieces(smaller);
    pageList.push([path.normalize(), page]);
  }
  const serverList = server && [
    ...server.map(({ path, bytes, mode }) => [path, add(bytes, mode)]),
    ...[...source].filter(([path, { link }]) => !link && ENV_FILES.includes(path)),
  ];
  const lists = { pages: addList(pageList), ...(serverList && { server: addList(serverList) }) };
  await blobs.save([...content.values()], { releaseId });
  return lists;
}

/** By path: a `StoredPage` in the list of pages, and a `FileVersion` in the server's. */
export function parseList<File>(bytes: Uint8Array): Map<string, File> {
  return new Map(JSON.parse(new TextDecoder().decode(bytes)));
}

async function compressed(bytes: Uint8Array): Promise<['br' | 'gzip', Uint8Array][]> {
  if (bytes.length < COMPRESSED.least || bytes.length > COMPRESSED.most) return [];
  const gzipped = await promisify(gzip)(bytes, { level: constants.Z_BEST_COMPRESSION });
  if (gzipped.length > bytes.length * COMPRESSED.share) return [];
  return [
    ['gzip', gzipped],
    ['br', await promisify(brotliCompress)(bytes, BROTLI)],
  ];
}
