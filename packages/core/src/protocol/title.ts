/** As much as a card or a tab shows. */
const MAX_CHARS = 80;

/**
 * Returns the default title for a project with this first prompt: the prompt's first line. A line over 80 characters is
 * shortened, at a word boundary if possible, and ends with an ellipsis.
 *
 * @example
 * ```ts
 * import { titleFromPrompt } from '@buildloop/core';
 *
 * titleFromPrompt('A habit tracker\nwith streaks'); // 'A habit tracker'
 * ```
 */
export function titleFromPrompt(prompt: string): string {
  const [line = ''] = prompt
    .trimStart()
    .slice(0, MAX_CHARS * 4)
    .split(/[\r\n]/);
  const characters = [...line.replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ').trim()];
  if (characters.length <= MAX_CHARS) return characters.join('');
  return `${characters
    .slice(0, MAX_CHARS)
    .join('')
    .replace(/[,.;:]? \S{0,20}$/, '')}…`;
}
