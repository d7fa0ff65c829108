import type { Message } from '../protocol/messages.js';
import { head } from '../text/clip.js';
import { quoted } from '../text/quoted.js';
import { type Cut, usersWords } from './cut.js';
import { shrink } from './shrink.js';
import { clipToTokens, textTokens } from './tokens.js';

/** Files are on disk, so a summariser needs no more of any one text than this. */
const MOST_CHARS = 2_000;
const OUTLINE_LINE_CHARS = 160;

/** A tagged block of at most `tokens`, or nothing if it would be empty. */
export function block(tag: string, text: string, tokens: number): string {
  const wrap = (body: string): string => `<${tag}>\n${body}\n</${tag.split(' ')[0]}>\n`;
  const body = clipToTokens(quoted(text.trim()), tokens - textTokens(wrap('')));
  return body && wrap(body);
}

/** The user's own words in a message. */
export function promptIn(message: Message): string {
  return usersWords(message).map(lineOf).join('\n');
}

/** What a summariser reads, in at most `tokens`. */
export function transcriptOf({ carried, older, request, beforeRequest }: Cut, tokens: number): string {
  const earlier = block('earlier_summary', carried?.summary ?? '', tokens / 3);
  const goal = clipToTokens(`The user's current request: ${promptIn(request)}`, tokens / 8);
  const room = tokens - textTokens(earlier + goal);
  const turns = shrink(older, room * 0.9, MOST_CHARS).map(linesOf);
  turns.splice(beforeRequest, 0, ['[The current request comes here.]']);
  // Only a speaker starts a line, so that a tool's output cannot pass for the user.
  const lines = turns.flat().map((line) => line.replace(/\r\n?|\n/g, '\n  '));
  return (earlier + block('transcript', lines.join('\n'), room) + goal).toWellFormed();
}

function linesOf(message: Message): string[] {
  if (message.role === 'user') return promptIn(message) ? [`User: ${promptIn(message)}`] : [];
  return message.content.map((part) => ('text' in part ? `Agent: ${part.text}` : lineOf(part)));
}

/** A summary that needs no model: the earlier one, then a line for each thing that the agent said or did. */
export function outlineOf({ carried, older }: Cut): string {
  const shorten = (line: string): string => head(line, OUTLINE_LINE_CHARS).replace(/\s+/g, ' ');
  const lines = older
    .flatMap((message): Message['content'][number][] => (message.role === 'user' ? [] : message.content))
    .filter((part) => !('type' in part) || part.type !== 'thinking')
    .map((part) => shorten(lineOf(part)));
  return [carried?.summary, ...lines].filter(Boolean).join('\n');
}

function lineOf(part: Message['content'][number]): string {
  if ('output' in part) return `${part.name} ${part.isError ? 'failed' : 'gave'}: ${part.output}`;
  if (part.type === 'image') return '[An image]';
  return part.type === 'tool_call' ? `Called ${part.name} ${JSON.stringify(part.input)}` : part.text;
}
