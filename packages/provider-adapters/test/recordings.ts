import { existsSync, readFileSync } from 'node:fs';
import { hasOptional } from '../../../test/support/needs.js';

/** The recordings are someone else's work, so they stay beside the checkout. */
const FOLDER = '../shared/recordings/';
const folder = new URL(FOLDER, new URL('../../../', import.meta.url));
const read = (file: string) => readFileSync(new URL(file, folder), 'utf8');

/** Each recorded response, with its body and what its provider package made of it. None if the folder is absent. */
export function recordedResponses() {
  if (!hasOptional('the recorded provider streams', existsSync(folder))) return [];
  const { recordings, framing } = JSON.parse(read('index.json'));
  return recordings.flatMap(({ file, protocol, replay, responses }) => {
    const { event, terminator } = framing[protocol];
    const frame = (line: string) => event.replace('<line.type>', JSON.parse(line).type).replace('<line>', () => line);
    const all = read(file)
      .split('\n')
      .filter((line) => line.trim());
    return responses.map(({ lines, expected }, index: number) => ({
      name: `${file} #${index + 1}`,
      protocol,
      packageName: replay.package,
      modelId: replay.modelId,
      body:
        all
          .slice(...lines)
          .map(frame)
          .join('') + (terminator ?? ''),
      expected,
    }));
  });
}
