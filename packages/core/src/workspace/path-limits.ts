/** No file system takes a longer name. */
const MAX_NAME_BYTES = 255;
/** Far deeper than any real project, and short of the depth at which a sandbox can no longer list its files. */
const MAX_FOLDER_DEPTH = 64;

/** Why a new file at this normalised path could not be restored to every sandbox. */
export function pathLimitPassed(path: string): string | undefined {
  const names = path.split('/');
  if (names.length - 1 > MAX_FOLDER_DEPTH) return `It is more than ${MAX_FOLDER_DEPTH} folders deep.`;
  const isLong = names.some((name) => Buffer.byteLength(name) > MAX_NAME_BYTES);
  return isLong ? `A name in it is over ${MAX_NAME_BYTES} bytes.` : undefined;
}
