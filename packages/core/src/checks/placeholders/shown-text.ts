import jsTokens from 'js-tokens';

/** A string that comes this soon after one of these names is a hint in a field, or is for the developer. */
const NOT_CONTENT = { name: /placeholder|^console$|Error$/i, withinTokens: 10 };
const NOT_MARKUP = /<!--[\s\S]*?(?:-->|$)|<(script|style)\b[\s\S]*?(?:<\/\1>|$)|<[^<>]*>/gi;

export interface ShownText {
  text: string;
  line: number;
  /** Whether it stands between tags, so that it is surely shown. Otherwise it is a string in code. */
  isMarkup: boolean;
}

/** The text in a source file that a user may get to see. Comments are left out. */
export function* shownText(path: string, source: string): Generator<ShownText> {
  if (/\.(?:[cm]?[jt]sx?|json)$/.test(path)) yield* inCode(source, /\.(?:[jt]sx|js)$/.test(path));
  else if (/\.(?:html|vue|svelte|astro)$/.test(path)) yield* inMarkup(source);
}

function* inCode(source: string, jsx: boolean): Generator<ShownText> {
  let line = 1;
  let quietFor = 0;
  for (const { type, value } of jsx ? jsTokens(source, { jsx }) : jsTokens(source)) {
    if (type === 'JSXText') yield* byLine(value, line, true);
    else if (/String|Template/.test(type) && quietFor <= 0)
      yield* byLine(value.replace(/^["'`}]|(?:["'`]|\$\{)$/g, ''), line, false);

    if (/Identifier/.test(type) && NOT_CONTENT.name.test(value)) quietFor = NOT_CONTENT.withinTokens;
    else if (type === 'JSXIdentifier' || value === ';' || value === ',') quietFor = 0;
    else if (type !== 'WhiteSpace' && type !== 'LineTerminatorSequence') quietFor--;
    line += value.split('\n').length - 1;
  }
}

function inMarkup(source: string): Generator<ShownText> {
  // Each piece that is taken out leaves its lines, and a break between the texts on either side.
  return byLine(
    source.replace(NOT_MARKUP, (piece) => `\0${piece.replace(/[^\n]+/g, '')}`),
    1,
    true,
  );
}

function* byLine(text: string, firstLine: number, isMarkup: boolean): Generator<ShownText> {
  for (const [index, line] of text.split('\n').entries()) {
    for (const piece of line.split('\0'))
      if (piece.trim()) yield { text: piece.trim(), line: firstLine + index, isMarkup };
  }
}
