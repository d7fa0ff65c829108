import type { AppAccess, PageError, PageReport } from '@buildloop/core';

export const FAULTS: Record<NonNullable<PageReport['fault']>, string> = {
  blank: 'The page is blank.',
  frozen: 'The page froze: it stopped answering, as in an endless loop.',
  unstable: 'The page does not stay loaded.',
  unreachable: 'The page could not be opened.',
};

/** Paragraphs for the model on what a page threw and what it could not reach. */
export async function findings(app: AppAccess, errors: PageError[], blocked: string[]): Promise<string[]> {
  const lines = errors.length > 0 ? await app.describe(errors) : [];
  const paragraphs = [lines.length > 0 ? `Errors:\n${lines.map((line) => `- ${line}`).join('\n')}` : 'No errors.'];
  if (blocked.length === 0) return paragraphs;
  return [
    ...paragraphs,
    `This browser may not reach ${blocked.join(', ')}, so what comes from there is missing here. ` +
      "The user's browser has no such limit. Do not change the app for that, or for errors that follow from it.",
  ];
}
