import type { FileRead } from '../../ports/sandbox.js';
import type { WorkspaceFiles } from '../../ports/workspace.js';
import { decodeText, type TextFile } from '../../text/decode.js';
import { suggestPath } from '../../text/suggest-path.js';

/** Far above any source file, and small enough to search and edit without stalling the process. */
export const MAX_TEXT_BYTES = 5_000_000;

async function bytesIfExists(files: WorkspaceFiles, path: string): Promise<Uint8Array | undefined> {
  const [read] = (await files.readMany([path], { maxBytes: MAX_TEXT_BYTES })) as [FileRead];
  switch (read.kind) {
    case 'missing':
      return undefined;
    case 'directory':
      throw new Error(`${path} is a folder, not a file. Use list_files to see what is in it.`);
    case 'special':
      throw new Error(`${path} is not a regular file.`);
    case 'too_large':
      throw new Error(`${path} is ${read.size} bytes, and the file tools take up to ${MAX_TEXT_BYTES}. Use bash.`);
    case 'file':
      return read.bytes;
  }
}

function textIn(path: string, bytes: Uint8Array): TextFile {
  const file = decodeText(bytes);
  if (file) return file;
  throw new Error(
    `${path} is not UTF-8 text: it is binary, or in another encoding. It was left untouched. ` +
      'Convert it with bash (iconv), or use delete_file first if you mean to replace it.',
  );
}

/** Returns nothing if there is no such file, and throws if there is something else than text. */
export async function readTextIfExists(files: WorkspaceFiles, path: string): Promise<TextFile | undefined> {
  const bytes = await bytesIfExists(files, path);
  return bytes && textIn(path, bytes);
}

/** Refuses to make a file that the file tools could not read again. */
export function assertWritable(path: string, content: string): void {
  if (content.includes('\0')) {
    throw new Error(`${path} was not changed. A text file cannot hold a NUL character. Write it as an escape.`);
  }
  if (Buffer.byteLength(content) > MAX_TEXT_BYTES) {
    throw new Error(`${path} was not changed. It would be over ${MAX_TEXT_BYTES} bytes. Split it into several files.`);
  }
}

export async function writeText(files: WorkspaceFiles, path: string, content: string): Promise<void> {
  assertWritable(path, content);
  await files.write(path, content);
}

export async function readText(files: WorkspaceFiles, path: string): Promise<TextFile> {
  return textIn(path, await readBytes(files, path));
}

export async function readBytes(files: WorkspaceFiles, path: string): Promise<Uint8Array> {
  const bytes = await bytesIfExists(files, path);
  if (bytes) return bytes;

  throw await missingFile(files, path);
}

export async function missingFile(files: WorkspaceFiles, path: string): Promise<Error> {
  const others = (await files.list().catch(() => [])).map((other) => other.path);
  return new Error(`${path} does not exist. ${suggestPath(path, others) ?? 'Try list_files.'}`);
}
