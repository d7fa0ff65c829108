import { isUtf8 } from 'node:buffer';

const BOM = '\uFEFF';
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export interface TextFile {
  /** The byte order mark, or an empty string. The model never sees it, so a write puts it back. */
  bom: string;
  text: string;
}

export function splitBom(content: string): TextFile {
  return content.startsWith(BOM) ? { bom: BOM, text: content.slice(1) } : { bom: '', text: content };
}

/** Returns nothing for bytes that would not survive a trip through text. */
export function decodeText(bytes: Uint8Array): TextFile | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? splitBom(decoder.decode(bytes)) : undefined;
}
