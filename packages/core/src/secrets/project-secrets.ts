import { z } from 'zod';
import type { ToolSpec } from '../ports/model.js';
import { BuildloopError, checkInput } from '../protocol/errors.js';
import type { Delta, EntryBody } from '../protocol/events.js';
import type { ToolCall } from '../protocol/messages.js';
import { mapStrings } from '../text/map-strings.js';
import { Secrets } from './secrets.js';

/** A callback that returns a project's secrets, keyed by environment variable name. */
export type SecretSource = (project: {
  projectId: string;
}) => Record<string, string> | undefined | Promise<Record<string, string> | undefined>;

/**
 * A callback that saves a secret that the user has entered. The `secrets` callback must return the secret from then on.
 */
export type SecretSink = (secret: { projectId: string; name: string; value: string }) => unknown;

export const SECRET_NAME: RegExp = /^(?!(?:PATH|HOME|HOST|PORT|PREVIEW_HOST)$)[A-Za-z_]\w*$/;

const secretsSchema = z
  .record(
    z.string().regex(SECRET_NAME),
    z
      .string()
      .max(100_000)
      .regex(/^[^\0]*$/, 'must not contain a NUL character'),
    {
      error: ({ code }) =>
        code === 'invalid_key'
          ? 'must be the name of a variable, other than PATH, HOME, HOST, PORT and PREVIEW_HOST'
          : undefined,
    },
  )
  .optional();

/** Fields that the engine fills and reads. A secret cannot get into them, and a mask would break them. */
const STRUCTURE = new Set(
  'type role callId name model provider runId questionId approvalId messageId planId mode delivery decision usageId purpose reason status code finishReason metadata prefix target shown errorKey changes checkpointId url actor images thumbnail'.split(
    ' ',
  ),
);

export async function secretsOf(source: SecretSource | undefined, projectId: string): Promise<Secrets> {
  const given = await (async () => source?.({ projectId }))().catch((cause: unknown) => {
    // Its words may be about the host's own systems, and a run's error is shown and stored.
    throw new BuildloopError('internal', "The project's secrets could not be fetched. Try again.", {
      retryable: true,
      cause,
    });
  });
  return new Secrets(checkInput('the secrets option', secretsSchema, given));
}

export function maskEntry<Body extends object>(entry: Body, secrets: Secrets): Body {
  const visit = (value: unknown, isInput: boolean): unknown => {
    if (typeof value === 'string') return secrets.mask(value);
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => visit(item, isInput));
    // A tool's input is the model's, whatever its fields are called.
    const masked = Object.entries(value).map(([key, child]) => [
      key,
      !isInput && STRUCTURE.has(key) ? child : visit(child, isInput || key === 'input'),
    ]);
    return Object.fromEntries(masked);
  };
  return secrets.masksAnything ? (visit(entry, false) as Body) : entry;
}

/** A call as its tool gets it. */
export function withSecrets(call: ToolCall, spec: ToolSpec | undefined, secrets: Secrets): ToolCall {
  return spec?.effects?.takesSecrets
    ? { ...call, input: mapStrings(call.input, (text) => secrets.unmask(text)) }
    : call;
}

/** Lets no secret through in a run's events, even one that is split across deltas. */
export class EventMask {
  private readonly secrets: Secrets;
  private readonly send: (delta: Delta) => void;
  private readonly streams = new Map<string, ReturnType<Secrets['stream']>>();

  constructor(secrets: Secrets, send: (delta: Delta) => void) {
    this.secrets = secrets;
    this.send = send;
  }

  emit(event: Delta): void {
    const { secrets, send, streams } = this;
    if (!secrets.masksAnything || !('delta' in event)) return void send(maskEntry(event, secrets));
    const key = event.type + ('callId' in event ? event.callId : '');
    const stream = streams.get(key) ?? secrets.stream((delta) => send({ ...maskEntry(event, secrets), delta }));
    streams.set(key, stream);
    stream.push(event.delta);
  }

  /** Masks entries, and first sends what the deltas before them have held back. */
  entries(bodies: EntryBody[]): EntryBody[] {
    // What a broken reply leaves held back may be most of a secret, so it is dropped.
    if (!bodies.some(({ type }) => type === 'step_discarded')) for (const stream of this.streams.values()) stream.end();
    this.streams.clear();
    return bodies.map((body) => (body.type === 'tool_call' ? this.call(body) : maskEntry(body, this.secrets)));
  }

  /** A secret may be an ordinary word, such as "production". Where the model wrote that word, it may go anywhere. */
  private call(given: ToolCall): EntryBody {
    const masked = maskEntry(given, this.secrets);
    if (masked === given) return given;
    const written = JSON.stringify(given.input);
    const spelledOut = this.secrets
      .masksIn(JSON.stringify(masked.input))
      .flatMap(({ mask }) => (written.includes(mask) ? [] : mask));
    return { ...masked, ...(spelledOut.length > 0 && { spelledOut }) };
  }
}
