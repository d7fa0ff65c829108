import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { ENV_FILES } from './layout.js';

/** The process's variables, over those of the env files in `folder`. */
export function withEnvFiles(folder: string): NodeJS.ProcessEnv {
  const texts = ENV_FILES.map((name) => join(folder, name))
    .filter((path) => existsSync(path))
    .map((path) => new TextDecoder().decode(readFileSync(path)));
  return Object.assign({}, ...texts.map(parseEnv), process.env);
}
