import { type ModelRequest, redact } from '@buildloop/core';

/** The fields of all the warnings of V2, V3 and V4. */
export interface ProviderWarning {
  type: string;
  feature?: string;
  setting?: string;
  tool?: { name: string };
  message?: string;
  details?: string;
}

export const REASONING_IGNORED: ProviderWarning = {
  type: 'unsupported',
  setting: 'reasoning',
  details:
    'The option is ignored, because it needs a provider package for AI SDK 7. Set the effort in providerOptions.',
};

export type WarningReporter = (warnings: ProviderWarning[], request: ModelRequest) => void;

export function emitWarning(message: string): void {
  process.emitWarning(message, 'BuildloopWarning');
}

/** A provider repeats its warnings on every call. This passes each on once. */
export function warningReporter(id: string, onWarning: (message: string) => void): WarningReporter {
  const reported = new Set<string>();
  return (warnings, request) => {
    for (const words of warnings.map(describe)) {
      if (reported.has(gistOf(words))) continue;
      // Some warnings quote the part that they skipped.
      const line = redact(words, request);
      if (reported.has(gistOf(line))) continue;
      reported.add(gistOf(line));
      onWarning(`${id}: ${line}`);
    }
  };
}

/** Some warnings count parts of the history, so their numbers change from turn to turn. */
const gistOf = (words: string): string => words.replace(/\d+/g, '#');

function describe({ type, feature, setting, tool, message, details }: ProviderWarning): string {
  const subject = feature ?? setting ?? tool?.name;
  return [subject && `${subject} (${type})`, message ?? details].filter(Boolean).join(': ') || type;
}
