import type { Message } from '../protocol/messages.js';

/** A block this long is more than an example in an answer. */
const MANY_LINES = 12;
const FENCED = /^ {0,3}```+ *([\w-]*)[^\n]*\n([\s\S]*?)(?:^ {0,3}```|$(?![\s\S]))/gm;
const APP_LANGUAGE = /^(?:[jt]sx?|javascript|typescript|html|css|vue|svelte|)$/i;
const WHOLE_FILE = /\bexport default\b|\b(?:function|const) App\b|<!doctype html/i;
const ASKS_TO_BE_TOLD = /^\W*(?:how|what|why|where|which|explain|show me (?:how|the code))\b(?! (?:about|i|if|we)\b)/i;

/** Whether the model's last reply holds code for the app, rather than an excerpt or an example that was asked for. */
export function hasCodeInChat(history: Message[], prompt: string): boolean {
  const reply = history.at(-1);
  if (reply?.role !== 'assistant' || ASKS_TO_BE_TOLD.test(prompt)) return false;
  const text = reply.content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const blocks = [...text.matchAll(FENCED)].flatMap(([, language = '', code = '']) => {
    const lines = code.split('\n').flatMap((line) => line.trim() || []);
    const isApps = WHOLE_FILE.test(code) || (language !== '' && lines.length >= MANY_LINES);
    return APP_LANGUAGE.test(language) && isApps ? [lines] : [];
  });
  if (blocks.length === 0) return false;

  const seen = new Set(history.flatMap(projectTextIn).flatMap((shown) => shown.split('\n').map(withoutNumber)));
  return blocks.some((lines) =>
    lines.some((line) => !seen.has(withoutNumber(line)) && !/^(?:\/\/|\{?\/\*|\.\.\.|…)/.test(line)),
  );
}

/** What the model has been shown of the project, or has written to it. */
function projectTextIn({ role, content }: Message): string[] {
  return content.flatMap((part) => {
    if ('output' in part) return part.output;
    if (part.type === 'tool_call') return Object.values(part.input).filter((value) => typeof value === 'string');
    return role === 'user' && part.type === 'text' && part.briefing ? part.text : [];
  });
}

function withoutNumber(line: string): string {
  return line.trim().replace(/^\d+[\t:|→ ]\s*/, '');
}
