export interface TreeNode {
  /** Its path. A folder's ends with a slash. */
  id: string;
  name: string;
  children: TreeNode[];
}

/** The folders above a file, outermost first. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
}

export const isFolder = (path: string): boolean => path.endsWith('/');

const BY_NAME = new Intl.Collator('en', { numeric: true });

/** Folders come before files, and each in order of name. */
export function treeOf(paths: string[]): TreeNode[] {
  const root: TreeNode = { id: '', name: '', children: [] };
  const nodes = new Map<string, TreeNode>();
  for (const file of paths) {
    let parent = root;
    for (const path of [...foldersOf(file), file]) {
      let node = nodes.get(path);
      if (!node) {
        node = { id: path, name: path.slice(parent.id.length).replace(/\/$/, ''), children: [] };
        nodes.set(path, node);
        parent.children.push(node);
      }
      parent = node;
    }
  }
  for (const { children } of [root, ...nodes.values()]) {
    children.sort((a, b) => Number(isFolder(b.id)) - Number(isFolder(a.id)) || BY_NAME.compare(a.name, b.name));
  }
  return root.children;
}
