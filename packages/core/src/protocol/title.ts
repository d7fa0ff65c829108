/** As much as a card or a tab shows. */
const MAX_CHARS = 80;

/** A project's title until it is given one: the first line of its first prompt, cut between words. */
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
