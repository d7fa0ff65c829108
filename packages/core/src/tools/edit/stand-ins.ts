import { composeAccents } from '../../text/accents.js';

/** A stand-in for code is a short line. */
const MAX_LINE_CHARS = 200;

// The words of a comment in the usual syntaxes, or of a line of prose that is wholly in brackets.
const COMMENT = /(?:^|[\s{(])(?:\/\/|\/\*+|<!--|(?:#|--)(?=\s))(.*?)(?:\*\/.*|-->.*)?$/;
const BRACKETED = /^[_*]*[[(]((?!\.{3}[\w$])[^[\]()]*)[\])][_*]*$/;
const DOTS = /\.{3}|…/;
const LEADING_DOTS = /^[\s[(]*(?:\.{3}|…)/;
/** As in `// ...rest goes to the input`. */
const ABOUT_A_SPREAD = /^\s*\.{3}(?:rest|props|args)\b(?! of| unchanged| remains| stays|\s*\.{3})/;

const SOURCE =
  '(?:code|file|components?|content|functions?|class|implementation|logic|styles|css|jsx|markup|imports|methods|' +
  'handlers|routes|config|sections?|document|readme)';
const REST = String.raw`^(?:(?:the|your|all) )*(?:(?:rest|remainder) of|existing|previous|original|remaining|other) (?:\w+ ){0,3}`;
const KEPT =
  '(?:(?:(?:remains?|stays?|is|are) )?(?:exactly )?(?:the same|unchanged|untouched|as is|(?:same )?as before)|omitted)';
const REST_ABROAD =
  '^(?:(?:el|o|le|der) )?(?:resto d\\p{L}+|reste d\\p{L}+|rest des|restlicher) (?:l[ao]s? )?' +
  '(?:c[oó]digo|codes?|archivo|arquivo|fichier|componente|contenido|documento|funci[oó]n|funciones|estilos)';
const KEPT_ABROAD =
  '(?:sin cambios|(?:permanecen?|siguen?|quedan?|se mantienen?) igual(?:es)?|igual que antes|sem alterações|' +
  'inchangée?s?|unverändert|保持不变)';

const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'), 'iu');

/** Nobody writes these but to leave something out. */
const CERTAIN = anyOf(
  `${REST}${SOURCE} (?:${KEPT}|(?:goes )?here)$`,
  `^(?:the )?rest of (?:\\w+ ){0,2}code$`,
  '^keep (?:the |all )?existing code',
  'omitted for brevity',
  `${REST_ABROAD}(?: (?:aquí|(?:\\p{L}+ )?${KEPT_ABROAD}))?$`,
  '^其余代码',
);
const CERTAIN_WITH_DOTS = anyOf(`${REST}${SOURCE}$`, `${KEPT}$`, `${KEPT_ABROAD}$`, '^código (?:existente|anterior)$');
/** Honest comments say these too. */
const POSSIBLE = anyOf(
  `${REST}(?:${SOURCE}|here)$`,
  `(?:^| )${KEPT}$`,
  `${KEPT_ABROAD}$`,
  '^no changes?\\b',
  '^código (?:existente|anterior)',
);
const CONDITION = /\b(?:if|when|unless|whether|while|until|so|that|because|ensure|check|si|cuando)\b/i;

/** Whether a line stands for code that was left out, as `// ...rest of the code` does. */
export function standsIn(line: string): 'certainly' | 'possibly' | undefined {
  if (line.length > MAX_LINE_CHARS) return undefined;
  const aside = COMMENT.exec(line)?.[1] ?? BRACKETED.exec(line)?.[1];
  const text = aside ?? line;
  const words = (composeAccents(text).match(/[\p{L}\p{N}_]+/gu) ?? []).join(' ');
  if (aside === undefined) {
    if (/^(?:\.{3}|…)$/.test(line)) return 'possibly';
    // A string or an expression is the app's own text, whatever it says.
    if (/["'`<>={};,]|\w[.(]\w/.test(line)) return undefined;
    return CERTAIN.test(words) || (DOTS.test(line) && words.includes(' ') && CERTAIN_WITH_DOTS.test(words))
      ? 'certainly'
      : undefined;
  }

  if (CERTAIN.test(words)) return 'certainly';
  if (ABOUT_A_SPREAD.test(text) || CONDITION.test(words)) return undefined;
  if (DOTS.test(text) && CERTAIN_WITH_DOTS.test(words)) return 'certainly';
  return LEADING_DOTS.test(text) || POSSIBLE.test(words) ? 'possibly' : undefined;
}
