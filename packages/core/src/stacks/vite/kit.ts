// Tells the model what a project's kit exports. It quotes the kit's own signatures and comments, so an edit cannot outdate it.
import { posix } from 'node:path';
import type { Source } from '../../files/source.js';
import { KIT_FILE, KIT_FOLDER } from '../../ports/project-paths.js';
import { head } from '../../text/clip.js';

// It goes with every prompt, so its size is bounded.
const MAX_FILES = 12;
const MAX_FILE_BYTES = 30_000;
const MAX_INTRODUCTION_CHARS = 1_000;
const MAX_EXPORTS = 20;
const MAX_EXPORT_CHARS = 500;
const MAX_NOTE_CHARS = 4_000;

const SCRIPT = /^[\w-]+\.[jt]sx?$/;
const EXPORT = /^export (?:(default )?(?:async )?(function|type|interface|const|class) (\w+))?/gm;
const COMMENT = /\/\*[\s\S]*?(?:\*\/|$)|(?<=\s)\/\/.*/g;

/** Nothing, if the app has no kit. */
export async function kitNote(appFolder: string, source: Source): Promise<string | undefined> {
  const folder = `${posix.join(appFolder, KIT_FOLDER)}/`;
  const names = [...source.paths].flatMap((path) => (path.startsWith(folder) ? path.slice(folder.length) : []));
  const scripts = names.filter((name) => SCRIPT.test(name)).sort();
  const introduction = scripts.length > 0 && (await source.read(posix.join(appFolder, KIT_FILE)));
  if (!introduction) return undefined;

  const contents = await Promise.all(scripts.slice(0, MAX_FILES).map((name) => source.read(folder + name)));
  let room = MAX_NOTE_CHARS;
  const lines = contents.flatMap((bytes, index) => {
    const exports = bytes && bytes.length <= MAX_FILE_BYTES ? exportsOf(new TextDecoder().decode(bytes)) : [];
    const entry = [`  ${scripts[index]}`, ...exports].join('\n    ');
    if (exports.length === 0 || entry.length > room) return [];
    room -= entry.length;
    return entry;
  });
  return [
    `Use what ${KIT_FOLDER} has rather than write your own. Import each from its file, which you need not read. `,
    compact(head(new TextDecoder().decode(introduction), MAX_INTRODUCTION_CHARS)),
    ...lines.map((line) => `\n${line}`),
    lines.length < scripts.length && '\n  Read its other files before you use them.',
  ]
    .filter(Boolean)
    .join('');
}

/** Nothing, if there are too many, or any has a form that is not known here. */
function exportsOf(text: string): string[] {
  // Blanked and not cut, so that places in the two texts agree.
  const code = text.replace(COMMENT, (comment) => ' '.repeat(comment.length));
  const found: string[] = [];
  for (const { 0: start, 1: isDefault = '', 2: kind, 3: name, index } of code.matchAll(EXPORT)) {
    if (!name || found.length === MAX_EXPORTS) return [];
    const rest = code.slice(index + start.length);
    const shape = kind === 'function' ? signatureIn(rest) : kind === 'type' ? upTo(rest, /;|\n\w/y) : undefined;
    const known = shape && shape.length <= MAX_EXPORT_CHARS ? shape : ' (read the file)';
    const line = `${isDefault}${kind === 'function' ? '' : `${kind} `}${name}${known}`;
    found.push(compact([line, commentBefore(text.slice(0, index))].filter(Boolean).join(' // ')));
  }
  return found;
}

/** A pattern of props only repeats the names in a type that is written out, but for their defaults, which move there. */
function signatureIn(rest: string): string | undefined {
  const signature = upTo(rest, /(?<![:&|]\s*)\{/y);
  const [, pattern, type] = /^\(\s*\{([^{}]*)\}: ([\s\S]*\{[\s\S]*)$/.exec(signature ?? '') ?? [];
  if (!pattern || !type) return signature && compact(signature);
  const defaults = new Map([...pattern.matchAll(/(\w+) = ('[^']+'|[\w.]+)/g)].map(([, name, value]) => [name, value]));
  return compact(
    `(${type.replace(/(\w+)\?: [^;{}\n]*[^;{}\s]/g, (prop, name) => (defaults.has(name) ? `${prop} = ${defaults.get(name)}` : prop))}`,
  );
}

/** The text before the first match of `end` that is in no brackets. */
function upTo(text: string, end: RegExp): string | undefined {
  for (let at = 0, depth = 0; at < Math.min(text.length, 4 * MAX_EXPORT_CHARS); at++) {
    end.lastIndex = at;
    if (depth === 0 && end.test(text)) return text.slice(0, at);
    const char = text.charAt(at);
    if ('([{<'.includes(char)) depth++;
    else if (')]}>'.includes(char) && text[at - 1] !== '=') depth--;
  }
  return undefined;
}

function commentBefore(text: string): string | undefined {
  const start = text.lastIndexOf('/**');
  const isAdjacent = start >= 0 && text.indexOf('*/', start) === text.trimEnd().length - 2;
  return isAdjacent
    ? text
        .trimEnd()
        .slice(start + 3, -2)
        .replace(/^\s*\* /gm, ' ')
    : undefined;
}

function compact(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/\( /g, '(').replace(/,? \)/g, ')').replace(/; \}/g, ' }').trimEnd();
}
