export { type ChatHandler, createChatHandler } from './chat-handler.js';
export type { ChatDataParts, ChatMetadata } from './chunks.js';
export type { ChatAction, ChatHandlerOptions } from './options.js';
