import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type EvalResult, type EvalRow, parseRow, reportPage } from '@buildloop/evals';

/** Each row has a file of its own, from which the rest is made. So no write can damage an earlier build's result. */
export class ResultsFolder {
  readonly page: string;
  readonly json: string;
  private readonly builds: string;

  constructor(path: string) {
    this.page = join(path, 'index.html');
    this.json = join(path, 'results.json');
    this.builds = join(path, 'builds');
  }

  /**
   * Makes the folder, so that one which cannot be written is found before anything is spent. Gives its rows, but for
   * the outdated ones. Those are renamed, so that a later command does not take them up again.
   */
  async open(warn: (message: string) => void, isOutdated: (row: EvalRow) => boolean): Promise<EvalRow[]> {
    await mkdir(this.builds, { recursive: true });
    const rows: EvalRow[] = [];
    for (const name of (await readdir(this.builds)).filter((each) => each.endsWith('.json'))) {
      const row = parseRow(await readFile(join(this.builds, name), 'utf8'));
      if (row && isOutdated(row)) await rename(join(this.builds, name), join(this.builds, `${name}.old`));
      else if (row) rows.push(row);
      else warn(`${join(this.builds, name)} is not a whole result, so it is not used.`);
    }
    return rows;
  }

  async saveBuild(row: EvalRow, source: Uint8Array | undefined): Promise<void> {
    const words =
      `${row.case} ${row.model}`
        .normalize('NFKD')
        .replace(/\p{M}/gu, '')
        .match(/[a-z\d]+/gi) ?? [];
    const name = `${words.join('-').slice(0, 100)}-${row.key}`;
    if (source) await writeWhole(join(this.builds, `${name}.zip`), source);
    await writeWhole(join(this.builds, `${name}.json`), JSON.stringify(row));
  }

  async saveResult(result: EvalResult): Promise<void> {
    const withoutPictures = (key: string, value: unknown): unknown => (/^screenshots?$/.test(key) ? undefined : value);
    await writeWhole(this.json, `${JSON.stringify(result, withoutPictures, 2)}\n`);
    await writeWhole(this.page, reportPage(result));
  }
}

async function writeWhole(path: string, content: string | Uint8Array): Promise<void> {
  const draft = `${path}.${process.pid}.tmp`;
  await writeFile(draft, content, { flush: true });
  await rename(draft, path);
}
