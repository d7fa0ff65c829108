import { resultWithoutImages } from '../log/history.js';
import type { Message } from '../protocol/messages.js';
import { clipMiddle } from '../text/clip.js';
import { mapStrings } from '../text/map-strings.js';
import { messageTokens } from './tokens.js';

/** Below this, the note of what is left out is most of the text. */
const FEWEST_CHARS = 60;
/** About as much text as an image costs. Once texts are cut shorter, images go. */
const IMAGE_CHARS = 5_000;

/**
 * Shortens the longest texts first, until the messages fit `tokens` or can lose no more. Every call and result stays,
 * and so do the user's own words. Reasoning goes.
 */
export function shrink(messages: Message[], tokens: number, mostChars: number = tokens * 4): Message[] {
  for (let chars = Math.max(Math.floor(mostChars), FEWEST_CHARS); ; chars = Math.floor(chars * 0.8)) {
    const shrunk = messages.map((message) => clipped(message, chars));
    if (messageTokens(shrunk) <= tokens || chars <= FEWEST_CHARS) return shrunk;
  }
}

function clipped(message: Message, chars: number): Message {
  const clip = (text: string): string => clipMiddle(text, chars, ' to fit the context');
  switch (message.role) {
    case 'user':
      return {
        ...message,
        content: message.content.map((part) => ('briefing' in part ? { ...part, text: clip(part.text) } : part)),
      };
    case 'tool':
      return {
        ...message,
        content: message.content
          .map((result) => (chars < IMAGE_CHARS ? resultWithoutImages(result) : result))
          .map((result) => ({ ...result, output: clip(result.output) })),
      };
    case 'assistant':
      return {
        ...message,
        content: message.content
          .filter((part) => part.type !== 'thinking')
          .map((part) =>
            part.type === 'text'
              ? { ...part, text: clip(part.text) }
              : { ...part, input: mapStrings(part.input, clip) },
          ),
      };
  }
}
