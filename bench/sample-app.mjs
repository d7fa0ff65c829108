import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const SAMPLE = fileURLToPath(new URL('../examples/playground/samples/habits', import.meta.url));

const files = [];
for (const path of await readdir(SAMPLE, { recursive: true })) {
  if ((await stat(join(SAMPLE, path))).isFile()) files.push([path, await readFile(join(SAMPLE, path), 'utf8')]);
}
const writeApp = () =>
  files.map(([path, text]) => ({
    name: 'write_file',
    input: { path, content: /\.(tsx?|css)$/.test(path) ? `${text}/* ${crypto.randomUUID()} */\n` : text },
  }));

/** A scripted step that answers each prompt by writing the whole sample app, with a change to each source file. */
export const sampleStep = ({ messages }) =>
  messages.at(-1).role === 'tool' ? { text: 'Done.' } : { calls: writeApp() };
