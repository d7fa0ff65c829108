/** What the editor hides of a text file, and saving puts back. */
interface TextFormat {
  bom: boolean;
  crlf: boolean;
}

export interface FileText {
  text: string;
  format: TextFormat;
}

const BOM = '\uFEFF';
export const NEW_FILE: FileText = { text: '', format: { bom: false, crlf: false } };

/** Nothing if it is not UTF-8 text, which saving would damage. A file of mixed line endings keeps each as it is. */
export function decodeText(bytes: Uint8Array): FileText | undefined {
  if (bytes.includes(0)) return undefined;
  let whole: string;
  try {
    whole = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
  const format = { bom: whole.startsWith(BOM), crlf: whole.includes('\r\n') && !/(?<!\r)\n/.test(whole) };
  const text = format.bom ? whole.slice(1) : whole;
  return { text: format.crlf ? text.replaceAll('\r\n', '\n') : text, format };
}

export function encodeText({ text, format }: FileText): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode((format.bom ? BOM : '') + (format.crlf ? text.replaceAll('\n', '\r\n') : text));
}
