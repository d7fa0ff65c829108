import { isDeepStrictEqual } from 'node:util';
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { type OutputPart, textOf, toOutput } from '../tools/output-parts.js';

/** Turns a server's result into what a tool returns, or into what it throws. */
export function fromCallResult({ content = [], structuredContent, isError }: CallToolResult): unknown {
  const parts = content.map(partOf);
  // Most servers repeat it as text, and the model should not pay for it twice.
  if (structuredContent !== undefined && !parts.some((part) => spells(part, structuredContent))) {
    parts.push(JSON.stringify(structuredContent));
  }
  if (isError) throw new Error(parts.map(textOf).join('\n'));
  return toOutput(parts);
}

function partOf(block: ContentBlock): OutputPart {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'image':
    case 'audio':
      return { mediaType: block.mimeType, data: block.data };
    case 'resource_link':
      return `[Link: ${block.uri}] ${[block.title ?? block.name, block.description].filter(Boolean).join(': ')}`;
    case 'resource': {
      const { resource } = block;
      const { uri, mimeType = 'application/octet-stream' } = resource;
      return 'text' in resource
        ? `[${uri}]\n${resource.text}`
        : { mediaType: mimeType, data: resource.blob, name: uri };
    }
    default:
      return `[Not shown: a part of type ${(block as ContentBlock).type}]`;
  }
}

function spells(part: OutputPart, value: unknown): boolean {
  if (typeof part !== 'string') return false;
  // Servers that must give an object wrap a plain text in one field.
  if (isDeepStrictEqual(Object.values(Object(value)), [part])) return true;
  try {
    return isDeepStrictEqual(JSON.parse(part), value);
  } catch {
    return false;
  }
}
