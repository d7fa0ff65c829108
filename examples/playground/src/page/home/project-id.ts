/** It also names the project's download, so it begins with the first words of its prompt or its name. */
export function newProjectId(text: string): string {
  const unaccented = text.normalize('NFD').replace(/\p{M}/gu, '');
  const words = unaccented.toLowerCase().match(/[a-z0-9]{1,12}/g) ?? [];
  return [...words.slice(0, 3), crypto.randomUUID().slice(0, 8)].join('-');
}
