import { Braces, ChevronRight, File, FileCode2, FileImage, FileText, type LucideIcon, Palette } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import {
  Button,
  Collection,
  type Key,
  ListLayout,
  Tree,
  TreeItem,
  TreeItemContent,
  Virtualizer,
} from 'react-aria-components';
import { useWords } from '../state/settings.js';
import { Spinner } from '../ui/EmptyState.js';
import { foldersOf, isFolder, type TreeNode, treeOf } from './file-tree.js';
import { imageTypeOf } from './image-type.js';

interface Props {
  paths: string[];
  openPath: string;
  /** The one that the model is typing. */
  typingPath?: string;
  unsavedPaths: string[];
  onOpen(path: string): void;
}

/** Only the rows in view are drawn. With thousands drawn, each key press in the editor would wait for them. */
const LAYOUT = { rowHeight: 28, padding: 6 };

function iconOf(path: string): LucideIcon {
  if (imageTypeOf(path)) return FileImage;
  if (/\.([cm]?[jt]sx?|html)$/.test(path)) return FileCode2;
  if (path.endsWith('.css')) return Palette;
  if (path.endsWith('.json')) return Braces;
  return /\.(md|txt)$/.test(path) ? FileText : File;
}

export function FileTree({ paths, openPath, typingPath, unsavedPaths, onOpen }: Props): ReactNode {
  const w = useWords();
  const nodes = useMemo(() => treeOf(paths), [paths]);
  const folders = useMemo(() => [...new Set(paths.flatMap(foldersOf))], [paths]);
  // A folder is open until it is closed, so that a new one shows its files as they arrive.
  const [closed, setClosed] = useState<ReadonlySet<Key>>(new Set(['.mana/']));
  const expanded = new Set(folders.filter((folder) => !closed.has(folder)));

  function activate(path: string): void {
    if (!isFolder(path)) onOpen(path);
    else setClosed(new Set(closed.has(path) ? [...closed].filter((other) => other !== path) : [...closed, path]));
  }

  function row({ id: path, name, children }: TreeNode): ReactNode {
    const Icon = iconOf(path);
    return (
      <TreeItem textValue={name} data-open={path === openPath || undefined} className="bl-tree-item">
        <TreeItemContent>
          {isFolder(path) ? (
            <Button slot="chevron">
              <ChevronRight className="bl-chevron" />
            </Button>
          ) : (
            <Icon data-tone="muted" />
          )}
          <span title={name} className="bl-grow bl-one-line">
            {name}
          </span>
          {path === typingPath && <Spinner />}
          {unsavedPaths.includes(path) && (
            <span role="img" aria-label={w.unsaved} className="bl-dot" data-tone="accent" />
          )}
        </TreeItemContent>
        <Collection items={children} dependencies={marks}>
          {row}
        </Collection>
      </TreeItem>
    );
  }
  // React Aria keeps a row as it is until one of these changes.
  const marks = [openPath, typingPath, unsavedPaths.join('\0')];

  return (
    <Virtualizer layout={ListLayout} layoutOptions={LAYOUT}>
      <Tree
        aria-label={w.files}
        items={nodes}
        dependencies={marks}
        expandedKeys={expanded}
        onExpandedChange={(open) => setClosed(new Set(folders.filter((folder) => !open.has(folder))))}
        onAction={(path) => activate(String(path))}
        className="bl-tree"
      >
        {row}
      </Tree>
    </Virtualizer>
  );
}
