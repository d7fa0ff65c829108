import type { AppAccess, PageError } from '@buildloop/core';

/** Paragraphs for the model on what a page threw and what it could not reach. */
export async function findings(app: AppAccess, errors: PageError[], blocked: string[]): Promise<string[]> {
  const paragraphs = listed('Errors', errors.length > 0 ? await app.describe(errors) : []);
  if (blocked.length === 0) return paragraphs;
  return [
    ...paragraphs,
    `This browser may not reach ${blocked.join(', ')}, so what comes from there is missing here. ` +
      "The user's browser has no such limit. Do not change the app for that, or for errors that follow from it.",
  ];
}

export function serverFindings(lines: string[]): string[] {
  return listed('On the server', lines);
}

function listed(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [`${heading}:\n${lines.map((line) => `- ${line}`).join('\n')}`] : [];
}
