import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { expand } from 'dotenv-expand';
import { ENV_FILES } from './layout.js';

/** The process's variables, over those of the env files in `folder`, which are expanded as Vite does it for the preview. */
export function withEnvFiles(folder: string): NodeJS.ProcessEnv {
  const texts = ENV_FILES.map((name) => join(folder, name))
    .filter((path) => existsSync(path))
    .map((path) => new TextDecoder().decode(readFileSync(path)));
  const { parsed } = expand({
    parsed: Object.assign({}, ...texts.map(parseEnv)),
    processEnv: { ...process.env } as Record<string, string>,
  });
  return { ...parsed, ...process.env };
}
