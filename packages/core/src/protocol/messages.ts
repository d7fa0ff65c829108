import { z } from 'zod';

/**
 * JSON data, such as a signature, that a provider attached to a part of a reply and needs back in later requests. The
 * keys are provider names.
 */
export type ProviderMetadata = Record<string, Record<string, unknown>>;

/** Text in a message. */
export interface TextPart {
  /** Identifies the part as text. */
  type: 'text';
  /** The text. */
  text: string;
  /** Set on text in a user message that the engine wrote, not the user. */
  briefing?: true;
  /** Data that the provider attached to this part and needs back in later requests. */
  metadata?: ProviderMetadata;
}

/** An image in a message or a tool result. */
export interface ImagePart {
  /** Identifies the part as an image. */
  type: 'image';
  /** The image's media type, such as `image/png`. */
  mediaType: string;
  /** The image's bytes, in base64. */
  data: string;
}

/**
 * A PNG, JPEG, GIF or WebP image, as bytes, a base64 string or a `data:` URL. The engine detects the format from the
 * bytes.
 */
export type ImageInput = Uint8Array | string;

/** The model's reasoning in a reply. */
export interface ThinkingPart {
  /** Identifies the part as reasoning. */
  type: 'thinking';
  /** The reasoning text. */
  text: string;
  /** Data that the provider attached to this part and needs back in later requests. */
  metadata?: ProviderMetadata;
}

/** The model's request to run a tool. */
export interface ToolCall {
  /** Identifies a tool call. */
  type: 'tool_call';
  /** The call's unique id. The engine generates this id, because providers sometimes repeat or omit theirs. */
  callId: string;
  /** The id that the provider gave the call. The engine includes this id only in requests to the same model. */
  providerCallId?: string;
  /** The name of the tool. */
  name: string;
  /** The call's input. The object is empty if the model's input could not be parsed as a JSON object. */
  input: Record<string, unknown>;
  /**
   * The reason that the model's input could not be parsed. The engine does not run such a call, and uses this text as
   * the call's result.
   */
  inputError?: string;
  /** Data that the provider attached to this call and needs back in later requests. */
  metadata?: ProviderMetadata;
}

/** The result of a tool call. */
export interface ToolResult {
  /** The id of the call that produced this result. */
  callId: string;
  /** The name of the tool. */
  name: string;
  /** The text that the model reads. */
  output: string;
  /** The images that the model sees after the text. */
  images?: ImagePart[];
  /** Whether the call failed or was not run. */
  isError: boolean;
}

/** What one compaction hands on to the next. */
export interface Carried {
  summary: string;
  /** The user's earlier prompts and answers, oldest first. */
  requests: string[];
  changedFiles: string[];
}

/** A message to the model, from the user or the engine. */
export interface UserMessage {
  /** Identifies a user message. */
  role: 'user';
  /** The message's text and images. */
  content: (TextPart | ImagePart)[];
  /**
   * Set if the message joined a run in progress. The message then adds to the previous request instead of replacing it.
   */
  steering?: true;
  /**
   * Present on the message that stands for compacted turns. The model sees only `content`.
   * @internal
   */
  carried?: Carried;
}

/** One reply from the model. */
export interface AssistantMessage {
  /** Identifies a reply from the model. */
  role: 'assistant';
  /** The id of the model that wrote the reply. */
  model: string;
  /** The reply's text, reasoning and tool calls, in order. */
  content: (TextPart | ThinkingPart | ToolCall)[];
  /**
   * A hash of the request that produced this reply. The engine sends the reply's signed parts back to the model only if
   * the conversation before them is unchanged.
   */
  prefix?: string;
  /** The provider's token counts for the request and for this reply. */
  tokens?: { input: number; output: number };
}

/** The results of the tool calls in the preceding assistant message. */
export interface ToolMessage {
  /** Identifies a message of tool results. */
  role: 'tool';
  /** One result for each tool call. */
  content: ToolResult[];
}

/**
 * One message of a conversation. Messages are plain JSON. If you store messages, keep all of their fields, because the
 * engine adds internal fields.
 */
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
