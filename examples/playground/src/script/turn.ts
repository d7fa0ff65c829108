import type { Message, ModelRequest, ToolResult } from '@buildloop/core';

/** Where a run has got to. It is read from the request alone, since a run can resume at any step, in any process. */
export interface Turn {
  /** The prompt that began the run. */
  prompt: string;
  planning: boolean;
  /** The project's files when the run began. */
  files: string[];
  /** Of the run's calls so far. */
  results: ToolResult[];
  /** All that the engine and the tools have said since the last reply. */
  news: string;
  /** Whether the user has sent a message into the run since the last reply. */
  steered: boolean;
  hasBrowser: boolean;
}

/** What the builder's button sends after a run was stopped. */
const CARRY_ON = 'Carry on.';
/** The result of a call that a crash or Stop cut short. */
const UNFINISHED = /Interrupted|^Not run(?:: the run ended|, because the run was aborted)/;

/** The engine's own words in a user message are always in tags. */
const ENGINE_NOTE = /^\s*<[a-z_]+[ >].*<\/[a-z_]+>\s*$/s;

export function turnOf({ messages, tools }: ModelRequest): Turn {
  const isOpening = (message?: Message): boolean => Boolean(message && briefingOf(message).includes('<project>'));
  const taskOf = (message?: Message): string | undefined =>
    message && promptsOf(message).findLast((text) => text !== CARRY_ON);
  // A run that carries on is the rest of the one before it, which may have been stopped before its briefing.
  const start = messages.findLastIndex(
    (message, index) => taskOf(message) && (isOpening(message) || isOpening(messages[index + 1])),
  );
  const [opening, ...rest] = messages.slice(Math.max(start, 0));
  const briefing = messages.filter(isOpening).map(briefingOf).at(-1) ?? '';
  const fresh = rest.slice(rest.findLastIndex(({ role }) => role === 'assistant') + 1);
  return {
    prompt: taskOf(opening) ?? '',
    // The note that ends plan mode has the same tag, on one line.
    planning: briefing.includes('<plan_mode>\n'),
    files: /<files>(.*?)<\/files>/s.exec(briefing)?.[1]?.split('\n') ?? [],
    results: rest.flatMap(resultsOf),
    news: fresh
      .flatMap((message) => [briefingOf(message), ...resultsOf(message).map(({ output }) => output)])
      .join('\n'),
    steered: fresh.some((message) => taskOf(message)),
    hasBrowser: tools.some(({ name }) => name === 'use_app'),
  };
}

/** The latest result of a tool. A call that was cut short counts as not made. */
export function resultOf({ results }: Turn, tool: string): ToolResult | undefined {
  const result = results.findLast(({ name }) => name === tool);
  return result?.isError && UNFINISHED.test(result.output) ? undefined : result;
}

/** A script cannot think its way out of a surprise, so it fails the run and says why. */
export function expectNoTrouble({ news, results }: Turn): void {
  if (news.includes('<check_failed>')) throw new Error(`A check failed, and a script cannot repair that.\n${news}`);
  const failure = results.find(
    ({ name, isError, output }) => isError && name.endsWith('_file') && !UNFINISHED.test(output),
  );
  if (failure) throw new Error(`A tool failed, and a script cannot repair that.\n${failure.output}`);
}

function textsOf(message: Message, fromEngine: boolean): string[] {
  if (message.role !== 'user') return [];
  return message.content.flatMap((part) =>
    part.type === 'text' && ENGINE_NOTE.test(part.text) === fromEngine ? part.text : [],
  );
}

const briefingOf = (message: Message): string => textsOf(message, true).join('\n');
const promptsOf = (message: Message): string[] => textsOf(message, false);
const resultsOf = (message: Message): ToolResult[] => (message.role === 'tool' ? message.content : []);
