/** It also names the project's download, so it begins with the first words of its prompt or its name. */
export function newProjectId(prefix: string, text: string): string {
  const unaccented = text.normalize('NFD').replace(/\p{M}/gu, '');
  const words = unaccented.toLowerCase().match(/[a-z0-9]{1,12}/g) ?? [];
  // `randomUUID` is missing from a page that is served over plain HTTP.
  const random = Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, '0'));
  return prefix + [...words.slice(0, 3), random.join('')].join('-');
}
