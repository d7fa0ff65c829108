import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { Blobs } from '../files/blobs.js';
import type { PreviewLocation } from '../live/preview-link.js';
import type { StoredRelease } from '../log/releases.js';
import type { Store } from '../ports/store.js';
import { filesFor, isApiPath, isRoute, mediaTypeOf } from '../stacks/release/layout.js';
import { digest } from '../text/digest.js';
import { mayBeHashed, PIECE_BYTES, parseList, type StoredContent, type StoredPage } from './release-files.js';
import { FRESH_MS, SiteDirectory, type SiteState } from './site-directory.js';
import { SiteServers, type SiteServersOptions } from './site-servers.js';

/** What a process keeps of all its sites together. A list counts as its JSON, and takes a few times that. */
const CACHED_BYTES = { pieces: 32_000_000, lists: 8_000_000 };
const CACHED_COUNT = { pieces: 10_000, lists: 500 };

/** The bytes of a published file, either uncompressed or in one compressed encoding. */
export interface SiteContent {
  /** The size in bytes. */
  size: number;
  /** A value that changes whenever the bytes change, suitable for an ETag. */
  tag: string;
  /**
   * Streams the bytes from offset `start` up to, but not including, offset `end`, in chunks of at most one megabyte. Do
   * not modify the chunks.
   */
  read(start: number, end: number): AsyncIterable<Uint8Array>;
}

/** A static file of a published site. */
export interface SiteFile {
  /** The file's path from the site's root. For a client-side route, this is a page such as `index.html`. */
  path: string;
  /** The file's media type. */
  mediaType: string;
  /** Whether the file's name changes with its content, so that the file can be cached permanently. */
  isHashed: boolean;
  /** The uncompressed content. */
  identity: SiteContent;
  /** The content compressed with Brotli, if available. */
  br?: SiteContent;
  /** The content compressed with gzip, if available. */
  gzip?: SiteContent;
}

/** A published site at one moment. Call `releases.site()` again for each request. */
export interface Site {
  /** The id of the site's project. */
  projectId: string;
  /** The id of the live release. */
  releaseId: string;
  /** Returns whether the site's backend server, instead of a static file, handles this path. */
  isForServer(path: string): boolean;
  /**
   * Returns the file to serve for a URL-decoded path, or `undefined` if there is none. Pass the request's `Accept`
   * header as `accept`, to distinguish a client-side route from a missing file.
   */
  fileAt(path: string, accept?: string): Promise<SiteFile | undefined>;
  /**
   * Starts the site's server if necessary, calls `work` with its address, and keeps the server running until `work`
   * settles. If `work` rejects and the server has died or hangs, the server is replaced. Throws `site_unavailable` if
   * the server does not start.
   */
  withServer<T>(work: (server: PreviewLocation) => Promise<T>): Promise<T>;
}

/** Serves published sites from the store, in bounded memory. */
export class Sites {
  readonly servers: SiteServers;
  private readonly directory: SiteDirectory;
  // By hash, which the engine has computed, so sites can share them.
  private readonly pieces: LRUCache<string, Uint8Array, string>;
  private readonly lists: LRUCache<string, { size: number; pages: Map<string, StoredPage> }, string>;

  constructor(options: SiteServersOptions & { store: Store }) {
    this.directory = new SiteDirectory(options);
    this.servers = new SiteServers(options);
    const load = (projectId: string, hash: string): Promise<Uint8Array> =>
      new Blobs(options.logOf(projectId)).get(hash);
    this.pieces = new LRUCache({
      max: CACHED_COUNT.pieces,
      maxSize: CACHED_BYTES.pieces,
      sizeCalculation: ({ length }) => length,
      ignoreFetchAbort: true,
      fetchMethod: (hash, _stale, { context }) => load(context, hash),
    });
    this.lists = new LRUCache({
      max: CACHED_COUNT.lists,
      maxSize: CACHED_BYTES.lists,
      // One that is larger is kept all the same, or it would be read for each request.
      sizeCalculation: ({ size }) => Math.min(size, CACHED_BYTES.lists / 2),
      ignoreFetchAbort: true,
      fetchMethod: (hash, _stale, { context }) =>
        load(context, hash).then((bytes) => ({ size: bytes.length, pages: parseList<StoredPage>(bytes) })),
    });
  }

  async find(slug: string): Promise<Site | undefined> {
    const askedAt = performance.now();
    const state = await this.directory.find(slug);
    const latest = (): Promise<SiteState | undefined> => this.directory.findSince(slug, askedAt);
    const { live } = state ?? {};
    if (!state || !live) return undefined;
    return {
      projectId: state.id,
      releaseId: live.releaseId,
      isForServer: (path) => live.server !== undefined && isApiPath(path),
      fileAt: (path, accept) => this.fileAt(state, latest, path, accept),
      withServer: (work) => this.servers.use(state, live, work),
    };
  }

  /** After a publish, a rollback or a deletion. Resolves once no node answers from what came before. */
  async changed(projectId: string): Promise<void> {
    await sleep(FRESH_MS);
    await this.servers.review(projectId);
  }

  close(): Promise<void> {
    return this.servers.close();
  }

  private async fileAt(
    state: SiteState,
    findLatest: () => Promise<SiteState | undefined>,
    path: string,
    accept?: string,
  ): Promise<SiteFile | undefined> {
    const names = filesFor(path);
    const found = await this.inRelease(state, state.live, isRoute(path, accept) ? [...names, 'index.html'] : names);
    if (found) return found;

    // The page that asks may be newer than this node knows, or may have been open since an earlier release.
    const latest = await findLatest();
    if (!latest?.live) return undefined;
    const [name = ''] = names;
    for (const release of mayBeHashed(name) ? [latest.live, ...latest.kept.toReversed()] : [latest.live]) {
      const file = await this.inRelease(latest, release, [name]);
      if (file && (file.isHashed || release === latest.live)) return file;
    }
    return undefined;
  }

  private async inRelease(
    { id }: SiteState,
    release: StoredRelease | undefined,
    names: string[],
  ): Promise<SiteFile | undefined> {
    const list = release && (await this.lists.forceFetch(release.pages, { context: id }));
    const path = names.find((name) => list?.pages.has(name));
    const page = path && list?.pages.get(path);
    if (!page) return undefined;
    const { isHashed = false, identity, br, gzip } = page;
    const open = (content: StoredContent): SiteContent => this.open(id, content);
    return {
      path,
      mediaType: mediaTypeOf(path),
      isHashed,
      identity: open(identity),
      br: br && open(br),
      gzip: gzip && open(gzip),
    };
  }

  private open(projectId: string, { size, pieces: hashes }: StoredContent): SiteContent {
    const { pieces } = this;
    return {
      size,
      tag: hashes.length > 1 ? digest(hashes.join()) : (hashes[0]?.slice(0, 16) ?? 'empty'),
      async *read(start, end) {
        for (let at = start - (start % PIECE_BYTES); at < end; at += PIECE_BYTES) {
          const piece = await pieces.forceFetch(hashes[at / PIECE_BYTES] as string, { context: projectId });
          yield piece.subarray(Math.max(0, start - at), end - at);
        }
      },
    };
  }
}
