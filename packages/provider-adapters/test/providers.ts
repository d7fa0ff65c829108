import { createAnthropic } from '@ai-sdk/anthropic';
import { createDeepSeek } from '@ai-sdk/deepseek';
import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createGroq } from '@ai-sdk/groq';
import { createMistral } from '@ai-sdk/mistral';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { createAnthropic as createAnthropicV2 } from 'anthropic-sdk5';
import { createAnthropic as createAnthropicV3 } from 'anthropic-sdk6';
import { chatCompletions, fromAiSdk } from '../src/index.js';
import { anthropicEvents } from './anthropic-wire.js';
import { chatEvents, chatSse } from './chat-wire.js';
import { googleEvents } from './google-wire.js';
import { CONNECTION } from './mock-api.js';
import { responsesEvents } from './responses-wire.js';
import { dataEvents, namedEvents, type WireReply } from './sse.js';

/** A real provider package with its wire. `tail` is how many events at the end say that the reply is whole. */
function provider({
  name,
  model,
  events,
  frame,
  tail,
  sse = frame,
  connect = (options, id) => fromAiSdk(model(id), options),
}) {
  return {
    name,
    model,
    /** As a model of the engine's. */
    connect,
    frame,
    sse: (reply: WireReply) => sse(events(reply)),
    /** The body up to the events that end the reply. */
    head: (reply: WireReply) => frame(events(reply).slice(0, -tail)),
    tail: (reply: WireReply) => sse(events(reply).slice(-tail)),
  };
}

const STOP_REASONS = { length: 'max_tokens', filter: 'refusal' };

function anthropicOf(name: string, create) {
  return provider({
    name,
    model: (id = 'claude-haiku-4-5', settings = {}) => create({ ...CONNECTION, ...settings })(id),
    events: ({ ending, usage: { input = 100, output = 20, cached = 0 } = {}, ...reply }) =>
      anthropicEvents({
        ...reply,
        stopReason: STOP_REASONS[ending],
        usage: { input: input - cached, output, cacheRead: cached },
      }),
    frame: namedEvents,
    tail: 2,
  });
}

export const anthropic = anthropicOf('Anthropic', createAnthropic);
export const anthropicV3 = anthropicOf('Anthropic V3', createAnthropicV3);
export const anthropicV2 = anthropicOf('Anthropic V2', createAnthropicV2);
export const anthropics = [anthropic, anthropicV3, anthropicV2];

export const responses = provider({
  name: 'OpenAI Responses',
  model: (id = 'gpt-5.4-mini') => createOpenAI(CONNECTION)(id),
  events: responsesEvents,
  frame: namedEvents,
  tail: 1,
});

export const google = provider({
  name: 'Google',
  model: (id = 'gemini-3-flash-preview') => createGoogleGenerativeAI(CONNECTION)(id),
  events: googleEvents,
  frame: dataEvents,
  tail: 1,
});

const chatWire = { events: chatEvents, frame: dataEvents, sse: chatSse, tail: 2 };

export const chat = provider({
  name: 'OpenAI Chat',
  model: (id = 'gpt-5.4-mini') => createOpenAI(CONNECTION).chat(id),
  ...chatWire,
});

export const compatible = provider({
  name: 'OpenAI-compatible',
  model: (id = 'gpt-5.4-mini', name = 'proxy') =>
    createOpenAICompatible({ ...CONNECTION, name, includeUsage: true })(id),
  ...chatWire,
});

export const tuned = provider({
  name: 'chatCompletions',
  connect: (options, model = 'gpt-5.4-mini') => chatCompletions({ ...CONNECTION, model, ...options }),
  ...chatWire,
});

const chatOf = (name: string, create, defaultId: string, wire = {}) =>
  provider({ name, model: (id = defaultId) => create(CONNECTION)(id), ...chatWire, ...wire });

export const deepseek = chatOf('DeepSeek', createDeepSeek, 'deepseek-v4-pro');
export const groq = chatOf('Groq', createGroq, 'llama-3.3-70b-versatile');
export const mistral = chatOf('Mistral', createMistral, 'mistral-large-4', {
  // Mistral puts its usage, with a total, beside the finish reason.
  events(reply: WireReply) {
    const events = chatEvents(reply);
    const { usage } = events.pop();
    const total_tokens = usage.prompt_tokens + usage.completion_tokens;
    return events.with(-1, { ...events.at(-1), usage: { ...usage, total_tokens } });
  },
  tail: 1,
});

export const named = (list) => list.map((each) => [each.name, each]);

export const providers = [...anthropics, responses, chat, google, compatible, tuned];
