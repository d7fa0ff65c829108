import { z } from 'zod';

/** JSON that a provider attached to a part and wants back with it, such as a signature. Keyed by provider. */
export type ProviderMetadata = Record<string, Record<string, unknown>>;

export interface TextPart {
  type: 'text';
  text: string;
  /** Marks the engine's words in a user message, which are not the user's. */
  briefing?: true;
  metadata?: ProviderMetadata;
}

export interface ImagePart {
  type: 'image';
  /** Such as `image/png`. */
  mediaType: string;
  /** Base64. */
  data: string;
}

/** A PNG, JPEG, GIF or WebP: its bytes, their base64, or a `data:` URL. Its type is read from the bytes. */
export type ImageInput = Uint8Array | string;

export interface ThinkingPart {
  type: 'thinking';
  text: string;
  metadata?: ProviderMetadata;
}

export interface ToolCall {
  type: 'tool_call';
  /** Minted by the engine, because providers repeat and omit theirs. */
  callId: string;
  /** The id that the model's own server gave it. A request holds it only if it is for that model. */
  providerCallId?: string;
  name: string;
  /** Always an object. It is empty when the model's text could not be read as one. */
  input: Record<string, unknown>;
  /** Why the model's text could not be read as input. Such a call is never run: this is its result. */
  inputError?: string;
  metadata?: ProviderMetadata;
}

export interface ToolResult {
  callId: string;
  name: string;
  /** What the model reads. */
  output: string;
  /** What the model sees after that. */
  images?: ImagePart[];
  isError: boolean;
}

/** What one compaction hands on to the next. */
export interface Carried {
  summary: string;
  /** The user's earlier prompts and answers, oldest first. */
  requests: string[];
  changedFiles: string[];
}

export interface UserMessage {
  role: 'user';
  content: (TextPart | ImagePart)[];
  /** It joined a run in progress, so it adds to the request before it. */
  steering?: true;
  /**
   * Present on the message that stands for compacted turns. The model sees only `content`.
   * @internal
   */
  carried?: Carried;
}

export interface AssistantMessage {
  role: 'assistant';
  /** The id of the model that wrote it. */
  model: string;
  content: (TextPart | ThinkingPart | ToolCall)[];
  /** A digest of the request that it answered. Signed parts go back only behind that very request. */
  prefix?: string;
  /** What the provider counted for that request and for this reply. */
  tokens?: { input: number; output: number };
}

/** The results of the calls in the assistant message before it. */
export interface ToolMessage {
  role: 'tool';
  content: ToolResult[];
}

/** One item of a conversation. Messages are plain JSON. Keep them whole, since the engine adds fields of its own. */
export type Message = UserMessage | AssistantMessage | ToolMessage;

const metadata = z.record(z.string(), z.record(z.string(), z.unknown())).optional();

export const textPartSchema: z.ZodType<TextPart> = z.object({
  type: z.literal('text'),
  text: z.string(),
  briefing: z.literal(true).optional(),
  metadata,
});

export const imagePartSchema: z.ZodType<ImagePart> = z.object({
  type: z.literal('image'),
  mediaType: z.string(),
  data: z.string(),
});

export const thinkingPartSchema: z.ZodType<ThinkingPart> = z.object({
  type: z.literal('thinking'),
  text: z.string(),
  metadata,
});

export const toolCallSchema: z.ZodType<ToolCall> = z.object({
  type: z.literal('tool_call'),
  callId: z.string(),
  providerCallId: z.string().optional(),
  name: z.string(),
  input: z.record(z.string(), z.unknown()),
  inputError: z.string().optional(),
  metadata,
});

export const toolResultSchema: z.ZodType<ToolResult> = z.object({
  callId: z.string(),
  name: z.string(),
  output: z.string(),
  images: z.array(imagePartSchema).optional(),
  isError: z.boolean(),
});

/** Checks a message that was kept as JSON. */
export const messageSchema: z.ZodType<Message> = z.discriminatedUnion('role', [
  z.object({
    role: z.literal('user'),
    content: z.array(z.union([textPartSchema, imagePartSchema])),
    steering: z.literal(true).optional(),
    carried: z
      .object({ summary: z.string(), requests: z.array(z.string()), changedFiles: z.array(z.string()) })
      .optional(),
  }),
  z.object({
    role: z.literal('assistant'),
    model: z.string(),
    content: z.array(z.union([textPartSchema, thinkingPartSchema, toolCallSchema])),
    prefix: z.string().optional(),
    tokens: z.object({ input: z.number(), output: z.number() }).optional(),
  }),
  z.object({ role: z.literal('tool'), content: z.array(toolResultSchema) }),
]);

/** A text prompt this long is about 250,000 tokens, which is past what most models take. */
const MAX_PROMPT_CHARS = 1_000_000;

export const promptSchema: z.ZodType<string> = z
  .string()
  .max(MAX_PROMPT_CHARS, `must be at most ${MAX_PROMPT_CHARS} characters`)
  .regex(/\S/, 'must not be blank');
