import { ANSWER_PREFIX } from '../log/waits.js';
import type { ToolSpec } from '../ports/model.js';
import type { Message, ToolCall } from '../protocol/messages.js';
import { clipMiddle } from '../text/clip.js';
import { cut } from './cut.js';
import { promptIn } from './transcript.js';

/** The first request says what the app is, so it is kept along with the latest. */
const KEPT = { count: 50, chars: 50_000 };

/** The user's prompts before the current one, and their answers. After "go on", the task itself is among these. */
export function earlierWords(history: readonly Message[], tools: ToolSpec[] | undefined): string[] {
  const { carried, older } = cut(history, false);
  const words = older.flatMap((message, index) => promptIn(message) || answersIn(message, older[index - 1], tools));
  const [first, ...later] = new Set([
    ...(carried?.requests ?? []),
    ...words.map((text) => clipMiddle(text, KEPT.chars)),
  ]);
  return first === undefined ? [] : [first, ...later.slice(1 - KEPT.count)];
}

/** Any tool's output could begin as an answer does, so where the tools are known only one that asks is believed. */
function answersIn(message: Message, before: Message | undefined, tools: ToolSpec[] | undefined): string[] {
  if (message.role !== 'tool' || before?.role !== 'assistant') return [];
  return message.content.flatMap(({ callId, name, output }) => {
    const call = before.content.find((part): part is ToolCall => part.type === 'tool_call' && part.callId === callId);
    const spec = tools?.find((tool) => tool.name === name);
    const field = spec ? spec.effects?.asks : 'question';
    const question = field && call?.input[field];
    return question && output.startsWith(ANSWER_PREFIX) ? `You asked: ${question} ${output}` : [];
  });
}
