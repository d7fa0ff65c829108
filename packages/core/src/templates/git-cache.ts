import { createHash } from 'node:crypto';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { TemplateFiles } from '../files/template-files.js';
import type { ProjectLink } from '../ports/sandbox.js';

/** In each entry's name, so that releases with different formats can share the folder. */
const FORMAT = 1;
const WORK_PREFIX = '.fetching-';
/** A work folder this old was left by a process that was killed. */
const ABANDONED_MS = 24 * 3_600_000;

interface Index {
  files: { path: string; mode: number; size: number }[];
  links: ProjectLink[];
}

/**
 * The cached copy of one ref. It is a single file, a line of JSON and then the contents, because a rename can replace
 * a file under its readers and cannot replace a folder.
 */
export class CacheEntry {
  readonly path: string;
  private readonly folder: string;

  constructor(folder: string, url: string, ref: string | undefined) {
    const name = createHash('sha256').update(JSON.stringify([FORMAT, url, ref]));
    this.folder = resolve(folder);
    this.path = join(this.folder, name.digest('hex').slice(0, 32));
  }

  /** Gives nothing if the entry is missing or damaged. */
  async read(): Promise<{ content: TemplateFiles; ageMs: number } | undefined> {
    try {
      const { mtimeMs } = await stat(this.path);
      const data = await readFile(this.path);
      let offset = data.indexOf('\n') + 1;
      const index: Index = JSON.parse(data.toString('utf8', 0, offset));
      const files = index.files.map(({ path, mode, size }) => {
        offset += size;
        return { path, bytes: data.subarray(offset - size, offset), mode };
      });
      if (offset !== data.length) return undefined;
      return { content: { files, links: index.links }, ageMs: Date.now() - mtimeMs };
    } catch {
      return undefined;
    }
  }

  /** Stores what `fetch` gives. It gets an empty folder to work in, which is removed whatever happens. */
  async fill(fetch: (folder: string) => Promise<TemplateFiles>): Promise<TemplateFiles> {
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await this.removeAbandoned();
    const work = await mkdtemp(join(this.folder, WORK_PREFIX));
    try {
      const content = await fetch(work);
      const { files, links } = content;
      const index: Index = { files: files.map(({ path, mode, bytes }) => ({ path, mode, size: bytes.length })), links };
      const data = Buffer.concat([Buffer.from(`${JSON.stringify(index)}\n`), ...files.map(({ bytes }) => bytes)]);
      const draft = join(work, 'entry');
      await writeFile(draft, data, { flush: true });
      await rename(draft, this.path);
      return content;
    } finally {
      await rm(work, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  private async removeAbandoned(): Promise<void> {
    const folders = (await readdir(this.folder)).filter((name) => name.startsWith(WORK_PREFIX));
    // Another process may be removing the same ones.
    await Promise.allSettled(
      folders.map(async (name) => {
        const path = join(this.folder, name);
        if (Date.now() - (await stat(path)).mtimeMs > ABANDONED_MS) await rm(path, { recursive: true });
      }),
    );
  }
}
