import type { PageError } from '@buildloop/core';
import { originOf } from '../browser/confinement.js';
import { clip } from '../text.js';

const MAX_MESSAGE_CHARS = 1_000;
/** Enough to get past React's own frames to the app's. */
const MAX_FRAMES = 20;
const MAX_URL_CHARS = 2_000;

/** What React and React Router log with an error that a boundary has caught, and that is thus never uncaught. */
const CAUGHT_BY_BOUNDARY =
  /^(?:The above error occurred in |React Router caught the following error|Error handled by React Router default)/;
/** From an effect, this is only logged, and the loop goes on. */
const RENDER_LOOP = /^(?:Warning: )?(?:Maximum update depth exceeded|Too many re-renders)/;

/** A value in the page, as the DevTools protocol describes it. */
interface RemoteValue {
  type: string;
  subtype?: string;
  value?: unknown;
  description?: string;
  preview?: { properties: { name: string; value?: string }[] };
}

/** Lines and columns count from 0. */
export interface CallFrame {
  url?: string;
  lineNumber: number;
  columnNumber?: number;
}

export function pageError(message: string, callFrames: CallFrame[] = []): PageError {
  const frames = callFrames
    .filter(({ url = '' }) => url.length <= MAX_URL_CHARS && originOf(url))
    .slice(0, MAX_FRAMES)
    .map(({ url = '', lineNumber, columnNumber = 0 }) => ({ url, line: lineNumber + 1, column: columnNumber + 1 }));
  return { message: clip(message.trim(), MAX_MESSAGE_CHARS), frames };
}

/** `thrownAt` stands in for the stack of what has none, such as a string or a syntax error. */
export function fromThrown(thrown: RemoteValue, thrownAt: CallFrame[]): PageError {
  if (thrown.subtype !== 'error') return pageError(`Uncaught ${show(thrown)}`, thrownAt);
  const [message = '', ...stack] = (thrown.description ?? 'Error').split(/\n {4}at /);
  const error = pageError(message, stack.flatMap(parseFrame));
  return error.frames.length > 0 ? error : pageError(message, thrownAt);
}

/** The error in a call of `console.error`, unless that is a mere warning or the app's own logging. */
export function fromConsole(values: RemoteValue[], calledAt: CallFrame[]): PageError | undefined {
  const texts = values.map(({ value }) => (typeof value === 'string' ? value : ''));
  const loop = texts.find((text) => RENDER_LOOP.test(text));
  if (loop) return pageError(loop.replace(/^Warning: |%s$/g, ''), calledAt);
  if (!texts.some((text) => CAUGHT_BY_BOUNDARY.test(text))) return undefined;
  // React 19 puts it after a format string, and React Router after its own sentence. React 18 throws it again itself.
  const thrown = values.find(({ subtype }) => subtype === 'error') ?? values[1];
  return thrown && fromThrown(thrown, []);
}

function parseFrame(line: string): CallFrame[] {
  // A path may hold brackets of its own, as Expo Router's groups do.
  const [, url, row, column] = /(https?:\/\/\S+?):(\d+):(\d+)(?:\)|$)/m.exec(line.slice(0, MAX_URL_CHARS)) ?? [];
  return url ? [{ url, lineNumber: Number(row) - 1, columnNumber: Number(column) - 1 }] : [];
}

function show({ type, value, description, preview }: RemoteValue): string {
  if (!preview) return description ?? String(type === 'undefined' ? type : value);
  return `${description} { ${preview.properties.map(({ name, value }) => `${name}: ${value}`).join(', ')} }`;
}
