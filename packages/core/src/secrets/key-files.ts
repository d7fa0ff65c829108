import { decodeText } from '../text/decode.js';

/** A larger file is judged by its name alone. */
export const MAX_KEY_FILE_BYTES = 20_000;

const KEY_NAMES = [
  /(?:^|\/)(?:\.(?:npmrc|yarnrc(?:\.yml)?|netrc|pypirc|pgpass|htpasswd)|id_(?:rsa|dsa|ecdsa|ed25519))$/,
  /\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|mobileprovision|tfvars|tfstate)$/i,
  /(?:^|\/)(?:\.?secrets|\.ssh|\.aws)\//,
  // Only settings go by a word in their name, since a page or a component may be about passwords.
  /(?:secrets?|credentials?|passwords?|service[-_]?account|(?:\b|_|api|account|private|secret)(?:keys?|token))(?:[-_][^/.]*)?(?:\.(?:json|ya?ml|toml|ini|conf|properties|xml|txt))?$/i,
];
const KEY_CONTENTS = [
  /-----BEGIN [A-Z ]*PRIVATE KEY/,
  /\b(?:[sr]k_(?:live|test)_|sk-|gh[pousr]_|github_pat_|xox[abp]-|npm_|AKIA)(?=[\w-]{0,40}\d)[\w-]{16}/,
  // A long value with a digit, under a name such as `apiKey` or `_authToken`.
  /(?:(?:api|access|private|secret|role)[-_]?key|secret|token|password)["']?\s{0,9}[:=]\s{0,9}["'`]?(?=[\w+/-]{0,40}\d)[\w+/-]{16}/i,
  /:\/\/[^\s:/@]{0,99}:[^\s/@$]{1,99}@(?!localhost|127\.)/,
];

export function hasKeyName(path: string): boolean {
  return KEY_NAMES.some((name) => name.test(path));
}

export function holdsKey(bytes: Uint8Array): boolean {
  const text = decodeText(bytes)?.text ?? '';
  return KEY_CONTENTS.some((content) => content.test(text));
}
