import { createHash } from 'node:crypto';
import { BuildloopError, type SendOptions } from '@buildloop/core';
import { z } from 'zod';
import { checkInput, invalidInput } from '../check-input.js';
import type { Permit } from './access.js';
import { readJson } from './read-json.js';

const WHAT = 'the chat';
/** The engine wants words with every prompt, and `useChat` lets a user send only files. */
const ONLY_IMAGES = 'See the attached images.';

export interface Prompt extends Pick<SendOptions, 'projectId' | 'type' | 'model' | 'mode' | 'queue'> {
  kind: 'prompt';
  prompt: string;
  images: string[];
  /** Builds that plan. The text of the message is then not used. */
  planId?: string;
  /** The user pressed "retry". */
  isRepeat: boolean;
  /** Tells this message from others. The log's words cannot: secrets are masked there, and a build's are its plan. */
  digest: string;
}

interface Decision {
  approvalId: string;
  decision: 'allow' | 'deny';
  reason?: string;
}

export interface Decisions {
  kind: 'decisions';
  projectId: string;
  decisions: Decision[];
}

export type Asked = Prompt | Decisions | { kind: 'resume'; projectId: string } | { kind: 'stop'; projectId: string };

const bodySchema = z.object({
  id: z.string().min(1),
  messages: z.array(z.unknown()).optional(),
  // The AI SDK's guides name it so when a page sends only its last message.
  message: z.unknown().optional(),
  messageId: z.string().optional(),
  trigger: z.string().optional(),
  type: z.string().optional(),
  model: z.string().optional(),
  mode: z.enum(['build', 'plan']).optional(),
  queue: z.boolean().optional(),
  planId: z.string().optional(),
});
const messageSchema = z.object({
  id: z.unknown().optional(),
  role: z.enum(['user', 'assistant']),
  parts: z.array(z.looseObject({ type: z.string() })),
});
const textSchema = z.object({ text: z.string() });
const fileSchema = z.object({ mediaType: z.string(), url: z.string() });
const approvalSchema = z.object({ id: z.string(), approved: z.boolean(), reason: z.string().optional() });

export async function readRequest(request: Request, permit: Permit): Promise<Asked> {
  if (request.method === 'POST') return readBody(await readJson(request, permit));
  const kind = request.method === 'GET' ? 'resume' : request.method === 'DELETE' && 'stop';
  const id = /\/([^/]+)\/stream$/.exec(new URL(request.url).pathname)?.[1];
  if (!kind || !id)
    throw new BuildloopError('not_found', 'The chat takes a POST, or a GET or DELETE of <api>/<id>/stream.');
  try {
    return { kind, projectId: decodeURIComponent(id) };
  } catch {
    throw invalidInput(WHAT, 'The id in the path is not percent-encoded UTF-8.');
  }
}

/** Reads one message of `useChat`'s POST. The rest is ignored: the project's log is the history. */
function readBody(body: unknown): Prompt | Decisions {
  const {
    id: projectId,
    messages,
    message: onlyMessage,
    messageId,
    trigger,
    ...choices
  } = checkInput(WHAT, bodySchema, body);
  // An approval may be in an earlier message, which `messageId` then names.
  const named = messageId && messages?.findLast((candidate) => Object(candidate).id === messageId);
  const message = onlyMessage ?? (named || messages?.at(-1));
  if (message === undefined) throw invalidInput(WHAT, 'messages: there must be at least one');
  const { id, role, parts } = checkInput(`${WHAT}'s last message`, messageSchema, message);
  const ofType = (wanted: string): unknown[] => parts.filter(({ type }) => type === wanted);

  if (role === 'assistant') {
    const responded = parts.filter(({ state }) => state === 'approval-responded');
    const decisions = responded.map(({ approval }) => decisionOf(approval));
    if (decisions.length > 0) return { kind: 'decisions', projectId, decisions };
    throw invalidInput(WHAT, "The last message must be the user's, or hold a response to an approval.");
  }
  const texts = ofType('text').map((part) => checkInput('a text part', textSchema, part).text);
  const images = ofType('file').map(imageOf);
  const prompt = texts.join('\n\n');
  return {
    kind: 'prompt',
    projectId,
    ...choices,
    prompt: /\S/.test(prompt) || images.length === 0 ? prompt : ONLY_IMAGES,
    images,
    isRepeat: trigger === 'regenerate-message',
    digest: createHash('sha256')
      .update(JSON.stringify([id, prompt]))
      .digest('hex'),
  };
}

function decisionOf(approval: unknown): Decision {
  const { id, approved, reason } = checkInput('an approval', approvalSchema, approval);
  return { approvalId: id, decision: approved ? 'allow' : 'deny', reason };
}

/** Nothing is downloaded, since a page could name any address that the server can reach. */
function imageOf(part: unknown): string {
  const { mediaType, url } = checkInput('a file part', fileSchema, part);
  if (!/^image(\/|$)/.test(mediaType)) throw invalidInput(WHAT, 'Only images can be attached.');
  if (!url.startsWith('data:')) throw invalidInput(WHAT, 'An image must be sent as a data: URL, and not as a link.');
  return url;
}
