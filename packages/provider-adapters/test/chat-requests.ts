import type { Orchestrator } from '@buildloop/core';
import { type ChatHandlerOptions, createChatHandler } from '../src/chat/index.js';

export const API = 'http://host.test/api/chat';
export const says = (...parts: object[]) => ({ id: 'p', messages: [{ id: 'm', role: 'user', parts }] });
export const SOUP = says({ type: 'text', text: 'Soup' });

/** Hands a POST like `useChat`'s to a handler, which by default allows everything. */
export function post(builder: Orchestrator, body: unknown, options?: Partial<ChatHandlerOptions>, init?: RequestInit) {
  const { fetch } = createChatHandler(builder, { authorize: () => ({ id: 'team' }), ...options });
  const headers = { 'content-type': 'application/json' };
  return fetch(new Request(API, { method: 'POST', headers, body: JSON.stringify(body), ...init }));
}
