export function clip(text: string, max: number): string {
  return text.length <= max ? text : `${text.slice(0, max).toWellFormed()}…`;
}

/** What went wrong, without the name of Playwright's method before it or its call log after it. */
export function reasonOf(thrown: unknown): string {
  const [first = ''] = (thrown instanceof Error ? thrown.message : String(thrown)).split('\n');
  return first.replace(/^\w+\.\w+: (?:Error: )?/, '');
}
