import { parseEnv } from 'node:util';
import { decodeText } from '../text/decode.js';

/** The prefixes of the variables that frameworks put in browser code. */
const PUBLIC_NAME = /^(?:VITE|(?:EXPO_|NEXT_|NUXT_)?PUBLIC|REACT_APP|GATSBY)_/;
const KEY_NAME = /key|secret|token|pass|auth|salt/i;
const PLAIN_VALUE = /^(?:[\p{L} .-]{0,30}|(?:https?:\/\/)?(?:localhost|127\.0\.0\.1)(?::\d+)?\/?)$/u;
const NAME = /^[A-Za-z_][\w.-]*$/;

export function isPublicName(name: string): boolean {
  return PUBLIC_NAME.test(name);
}

/** The variables of an env file's text. */
export function variablesIn(text: string): [name: string, value: string][] {
  return Object.entries(parseEnv(text)).flatMap(([key, value = '']) => {
    // Node 20 joins a line that has no "=" to the name after it.
    const name = key.split(/\s/).at(-1) as string;
    // The last line of an unquoted key in base64 looks like a name with no value.
    const isData = /^=*$/.test(value) && /[a-z]/.test(name) && !name.includes('_');
    return NAME.test(name) && !isData ? [[name, value]] : [];
  });
}

/** The values that may be keys, in comments too. A plain setting, such as a name or a local address, is left out. */
export function privateValuesIn(bytes: Uint8Array): [name: string, value: string][] {
  const text = decodeText(bytes)?.text ?? '';
  const inComments = (text.match(/#.*/g) ?? []).flatMap((comment) => comment.match(/[\w\-./+:@]{16,}/g) ?? []);
  return [
    ...variablesIn(text).filter(
      ([name, value]) => !isPublicName(name) && (KEY_NAME.test(name) || !PLAIN_VALUE.test(value)),
    ),
    ...inComments
      .filter((word) => /\d/.test(word))
      .map((word, index): [string, string] => [`COMMENT_${index + 1}`, word]),
  ];
}

/** An env file with only its names and its public values. Comments go too, since they often hold old keys. */
export function withoutPrivateValues(bytes: Uint8Array): Uint8Array {
  const lines = variablesIn(decodeText(bytes)?.text ?? '').map(
    ([name, value]) => `${name}=${isPublicName(name) ? inQuotes(value) : ''}\n`,
  );
  return Buffer.from(lines.join(''));
}

function inQuotes(value: string): string {
  const quote = /[\s#'"`]/.test(value) ? (["'", '`', '"'].find((mark) => !value.includes(mark)) ?? '') : '';
  return quote + value + quote;
}
