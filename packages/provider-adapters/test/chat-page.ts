import { Chat } from '@ai-sdk/react';
import type { Orchestrator } from '@buildloop/core';
import { getRequestListener } from '@hono/node-server';
import {
  DefaultChatTransport,
  lastAssistantMessageIsCompleteWithApprovalResponses,
  lastAssistantMessageIsCompleteWithToolCalls,
  type UIMessage,
} from 'ai';
import { type ChatHandlerOptions, createChatHandler } from '../src/chat/index.js';
import { serveOnLoopback } from './loopback.js';

/** Serves the handler on loopback. Gives a function that opens a page: the `Chat` that `useChat` itself wraps. */
export async function serveChat(builder: Orchestrator, options?: Partial<ChatHandlerOptions>) {
  const handler = createChatHandler(builder, { authorize: () => ({ id: 'team' }), ...options });
  const { origin, server } = await serveOnLoopback(getRequestListener(handler.fetch, { overrideGlobalObjects: false }));

  function openPage(messages: UIMessage[] = [], id = 'p') {
    const data: { type: string; data: Record<string, unknown> }[] = [];
    const chat = new Chat({
      id,
      messages,
      transport: new DefaultChatTransport({ api: `${origin}/api/chat` }),
      onData: (part) => data.push(part),
      onToolCall: () => {
        throw new Error('The page was asked to run a tool.');
      },
      sendAutomaticallyWhen: (state) =>
        lastAssistantMessageIsCompleteWithApprovalResponses(state) ||
        lastAssistantMessageIsCompleteWithToolCalls(state),
    });
    const dataOf = (name: string) => data.filter(({ type }) => type === `data-${name}`).map((part) => part.data);
    return { chat, dataOf };
  }
  return { openPage, server };
}

/** A message's words and calls, one line each. */
export function outline(message: UIMessage | undefined): string[] {
  return (message?.parts ?? []).flatMap((part) => {
    if (part.type === 'text' || part.type === 'reasoning') return `${part.type}: ${part.text}`;
    return 'toolCallId' in part ? `${part.type}: ${part.state}` : [];
  });
}

export function partOf(message: UIMessage | undefined, type: string) {
  return message?.parts.findLast((part) => part.type === type);
}
