import { statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { isAbsolute, join, relative } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Alias } from 'vite';
import type { Fault } from '../backend/control.js';

/** `api-worker.ts`, bundled by the build. */
declare const API_WORKER_PROGRAM: string;

/** No checkpoint or watcher looks here, and what is here can import the project's packages. */
export const API_FOLDER = 'node_modules/.buildloop-api';

export interface Built {
  /** Differs with each build. */
  id: number;
  /** If there are none, `worker.mjs` and `app.mjs` are ready. */
  faults: Fault[];
}

type BuildError = Error & { id?: string; loc?: { file?: string; line?: number }; code?: string; errors?: BuildError[] };

/** The server's code, built as it is for production. It goes by the disk, so a request never meets code from before a write. */
export class ApiBundle {
  alias: Alias[] = [];
  private latest: Promise<Built & { times?: Map<string, number> }> = Promise.resolve({ id: 0, faults: [] });

  current(): Promise<Built> {
    this.latest = this.latest.then((built) => {
      const isFresh = built.times && [...built.times].every(([file, time]) => changedAt(file) === time);
      return isFresh ? built : this.build(built.id + 1);
    });
    return this.latest;
  }

  private async build(id: number): Promise<Built & { times?: Map<string, number> }> {
    const times = new Map<string, number>();
    try {
      const { build } = await import('vite');
      await build({
        configFile: false,
        logLevel: 'silent',
        publicDir: false,
        resolve: { alias: this.alias },
        // Noted before each file is read, so a write during the build calls for another.
        plugins: [{ name: 'times', enforce: 'pre', load: (file) => void noteTime(file.split('?')[0] ?? '', times) }],
        build: {
          ssr: 'server/app.ts',
          outDir: API_FOLDER,
          emptyOutDir: false,
          sourcemap: true,
          rollupOptions: { output: { entryFileNames: 'app.mjs' } },
        },
      });
      await writeWorker();
      noteTime(join(process.cwd(), API_FOLDER, 'app.mjs'), times);
      return { id, faults: [], times };
    } catch (error) {
      return { id, faults: ((error as BuildError).errors ?? [error as BuildError]).map(faultOf) };
    }
  }
}

export function writeWorker(): Promise<void> {
  return writeFile(join(API_FOLDER, 'worker.mjs'), API_WORKER_PROGRAM);
}

function faultOf({ message, id, loc, code }: BuildError): Fault {
  const file = loc?.file ?? id;
  const words = stripVTControlCharacters(message).replaceAll(`${process.cwd()}/`, '').trim().split('\n')[0] ?? '';
  return {
    kind: code === 'UNRESOLVED_IMPORT' ? 'unwritten' : 'error',
    message: words.replace(/^\[\w[\w:-]*\]:? (?:Error: )?/, ''),
    ...(file && { path: isAbsolute(file) ? relative(process.cwd(), file) : file, line: loc?.line }),
  };
}

function noteTime(file: string, times: Map<string, number>): void {
  if (isAbsolute(file)) times.set(file, changedAt(file));
}

function changedAt(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? 0;
}
