import type { ToolResultOutput } from '@ai-sdk/provider-utils';
import { type OutputPart, toOutput } from './output-parts.js';

type ContentPart = Extract<ToolResultOutput, { type: 'content' }>['value'][number];

/** Turns what `toModelOutput` gave into what a tool returns, or into what it throws. */
export function fromModelOutput(output: ToolResultOutput): unknown {
  switch (output?.type) {
    case 'text':
      return output.value;
    case 'json':
      return JSON.stringify(output.value);
    case 'content':
      return toOutput(output.value.map(partOf));
    case 'error-text':
      throw new Error(output.value);
    case 'error-json':
      throw new Error(JSON.stringify(output.value));
    case 'execution-denied':
      throw new Error(output.reason ?? 'The call was denied.');
    default:
      return output;
  }
}

function partOf(part: ContentPart): OutputPart {
  if (part.type === 'text') return part.text;
  if ('url' in part) return linked(part.url);
  if (!('data' in part)) return `[Not shown: a part of type ${part.type}]`;

  const { data, mediaType } = part;
  const name = 'filename' in part ? part.filename : undefined;
  if (typeof data === 'string') return file(data, mediaType, name);
  if (data.type === 'data') return file(data.data, mediaType, name);
  if (data.type === 'url') return linked(String(data.url));
  return data.type === 'text' ? data.text : `[Not shown: a file that a provider holds, ${mediaType}]`;
}

function file(data: string | Uint8Array | ArrayBuffer, mediaType: string, name?: string): OutputPart {
  if (typeof data !== 'string') return { mediaType, name, data: Buffer.from(new Uint8Array(data)).toString('base64') };
  return data.startsWith('data:') ? linked(data) : { mediaType, name, data };
}

/** Nothing is downloaded: the address may have come from the model. */
function linked(url: string): OutputPart {
  const [head, mediaType] = /^data:([^;,]+)[^,]*;base64,/.exec(url) ?? [];
  return head && mediaType ? { mediaType, data: url.slice(head.length) } : `[Link: ${url}]`;
}
