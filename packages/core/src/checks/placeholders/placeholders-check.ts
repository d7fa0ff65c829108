import type { AppCheck, AppProblem } from '../../ports/app-check.js';
import { head } from '../../text/clip.js';
import { isAppFile, readSources, textBefore } from '../source-files.js';
import { type ShownText, shownText } from './shown-text.js';

const THING = '(?:text|content|copy|title|heading|headline|subtitle|tagline|description|logo|company name)';
/** Ignoring the lock files, which are large and are nobody's words. */
const HAS_TEXT = /(?<!-lock)\.(?:[cm]?[jt]sx?|json|html|vue|svelte|astro)$/;
/** An app about tasks or code may well show the word on its own. */
const ABOUT_TASKS = /to[- ]?dos?\b|\btasks?\b|kanban|\bDONE\b|in.progress/i;

interface Kind {
  /** The user who asks for this is to get it. */
  asked: RegExp;
  /** What a file must hold to be worth tokenising, which is slow. */
  sign: RegExp;
  matches(shown: ShownText, isAboutTasks: boolean): boolean;
}

const STAND_IN = new RegExp(
  `^\\W{0,3}(?:(?:your|insert(?: your)?|some) ${THING} here|(?:\\w+ ){0,2}${THING} goes here)\\W{0,3}$`,
  'i',
);

const KINDS: Kind[] = [
  {
    asked: /lorem|ipsum/i,
    sign: /lorem ipsum|dolor sit amet/i,
    matches: ({ text }) => /\blorem ipsum\b|\bdolor sit amet\b/i.test(text),
  },
  // "Paste your text here" is an instruction, so the phrase must be the whole text.
  {
    asked: new RegExp(`${THING} (?:goes )?here|\\bmemes?\\b`, 'i'),
    sign: / here/i,
    matches: ({ text }) => STAND_IN.test(text),
  },
  {
    asked: /\b(?:TODO|FIXME)(?::| comment| marker| note)/,
    sign: /TODO|FIXME/,
    matches: ({ text, isMarkup }, isAboutTasks) =>
      /^\W{0,3}(?:TODO|FIXME)(?::| -|) (?:add|build|finish|fill|implement|replace|write|wire|show|render|put|insert)\b/.test(
        text,
      ) ||
      (!isAboutTasks &&
        (isMarkup ? /^\W{0,3}(?:TODO|FIXME)(?:\W*$|:| [-–—(])/ : /^\W{0,3}(?:TODO|FIXME): \w/).test(text)),
  },
];

/** Finds text that the run has added, and that only stands in for content. */
export const placeholdersCheck: AppCheck = {
  name: 'placeholders',
  async run(context) {
    const kinds = KINDS.filter(({ asked }) => !context.prompts.some((prompt) => asked.test(prompt)));
    const askedForTasks = context.prompts.some((prompt) => ABOUT_TASKS.test(prompt));
    const placeholdersIn = (path: string, source: string): ShownText[] => {
      if (!kinds.some(({ sign }) => sign.test(source))) return [];
      const isAboutTasks = askedForTasks || ABOUT_TASKS.test(source.replaceAll('TODO', ''));
      return [...shownText(path, source)].filter((shown) => kinds.some((kind) => kind.matches(shown, isAboutTasks)));
    };

    const paths = context.changedFiles.filter((path) => HAS_TEXT.test(path) && isAppFile(path));
    const found = [...(await readSources(context, paths))].flatMap(([path, source]) =>
      placeholdersIn(path, source).map((shown) => ({ ...shown, path })),
    );
    if (found.length === 0) return [];

    // Text that was only moved, even to another file, is not the run's.
    const old = new Set<string>();
    for (const path of paths)
      for (const { text } of placeholdersIn(path, (await textBefore(context, path)) ?? '')) old.add(text);
    return found.flatMap(({ path, line, text }): AppProblem[] =>
      old.has(text)
        ? []
        : [{ path, line, message: `The user would see placeholder text: "${head(text, 60)}". Write real content.` }],
    );
  },
};
