import { useOpenProject } from '../state/project.js';
import { useStored } from '../state/stored.js';
import type { FileText } from './file-text.js';

/** What the user has typed into a file and not saved. */
export interface Edit extends FileText {
  path: string;
  /** The hash of the version that it grew from. If the file has another, someone else has changed it. */
  base: string | null;
}

export interface Edits {
  edits: Edit[];
  /** Gives the file's new edit, or nothing to drop it. */
  update(path: string, change: (edit?: Edit) => Edit | undefined): void;
}

const NONE: Edit[] = [];

/** Edits are kept in the browser, apart from the project's files, so neither the model nor a revert can reach them. */
export function useEdits(): Edits {
  const [edits, setEdits] = useStored(`edits:${useOpenProject().projectId}`, NONE);
  return {
    edits,
    update: (path, change) =>
      setEdits((all) => {
        const next = change(all.find((edit) => edit.path === path));
        return [...all.filter((edit) => edit.path !== path), ...(next ? [next] : [])];
      }),
  };
}
