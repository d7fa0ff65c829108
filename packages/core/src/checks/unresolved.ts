/** Words for an import that leads nowhere. `isUnwritten` says that it names a file, which a later step may yet write. */
export function unresolved(specifier: string): { message: string; isUnwritten: boolean } {
  const isUnwritten = /^(?:[./#]|[@~]\/|src\/)/.test(specifier);
  const advice = isUnwritten
    ? 'There is no such file.'
    : 'Install its package with install_packages, or correct the name.';
  return { message: `Cannot import "${specifier}". ${advice}`, isUnwritten };
}
