import type { OrchestratorOptions } from '@buildloop/core';
import type { Isolation } from './common-options.js';

/** Added to the system prompt. A product would put its brand, stack and tone here. */
export const INSTRUCTIONS = `The user follows your work in a narrow chat beside the live preview. The chat shows Markdown, but no images or HTML.
Keep replies to a few sentences, and say what the user can now try rather than which files changed.
Files that the user uploads are in public/ in a web app, where they are served from /, and in assets/ in a mobile app.`;

/** These are for the user's peace of mind. A command can get around a pattern, and it is the sandbox that confines it. */
const WEIGHTY_COMMANDS = [
  { pattern: /\b(curl|wget|npm\s+(i|install|add))\b/, reason: 'This command downloads from the network.' },
  { pattern: /\brm\s+-\w*r/i, reason: 'This command deletes a folder.' },
];

/** Which tool calls wait for the user's approval. */
export function toolPolicy(isolation: Isolation): OrchestratorOptions['toolPolicy'] {
  function reasonToAsk(name: string, command: string): string | undefined {
    if (name === 'install_packages') return "This adds other people's code to your app.";
    if (name !== 'bash') return undefined;
    if (isolation === 'none') return 'There is no isolation, so this command runs with your own rights.';
    return WEIGHTY_COMMANDS.find(({ pattern }) => pattern.test(command))?.reason;
  }

  return ({ name, input }) => {
    const reason = reasonToAsk(name, String(input.command));
    return reason ? { decision: 'ask', reason } : 'allow';
  };
}
