import { z } from 'zod';
import { Blobs, LIMITS, type StoredFile, storedFiles } from '../files/blobs.js';
import { MAX_EDITED_BYTES, withTextChanged } from '../files/edit-text.js';
import {
  assertStorable,
  contentSchema,
  followLinks,
  givenFile,
  givenFileSchema,
  pathIn,
} from '../files/given-files.js';
import { foldersAbove } from '../files/paths.js';
import { changesBetween, checkpointAfter, isSameFile, type PresentFiles, type Tree } from '../log/checkpoints.js';
import { type Ledger, openLedger, readView } from '../log/ledger.js';
import { TREE } from '../log/views.js';
import { isMarkupFile } from '../ports/project-paths.js';
import { BuildloopError } from '../protocol/errors.js';
import type { FileChange, FileVersion } from '../protocol/events.js';
import type { AtCheckpoint, FileContent, GivenFile, TextEdit } from '../protocol/projects.js';
import { selectionSchema } from '../protocol/selection.js';
import { byPath } from '../text/by-path.js';
import { listed } from '../text/clip.js';
import { decodeText } from '../text/decode.js';
import { suggestPath } from '../text/suggest-path.js';
import { atCheckpointSchema } from './checkpoints.js';
import type { Engine } from './engine.js';

/** Longer than a paragraph on any page. */
const MAX_TEXT_CHARS = 10_000;

const pathSchema = z.object({ path: z.string().min(1) });
const writeSchema = pathSchema.extend({ content: contentSchema });
const applySchema = z.strictObject({
  changes: z
    .record(z.string().min(1), givenFileSchema.nullable())
    .refine((all) => Object.keys(all).length <= LIMITS.files, `must be ${LIMITS.files} at most`),
  options: z.strictObject({ base: z.string().optional() }),
});
const restoreSchema = z.object({
  paths: z.array(z.string().min(1)).max(LIMITS.files),
  options: z.object({ checkpointId: z.string() }),
});
const wordsSchema = z.string().max(MAX_TEXT_CHARS).regex(/\S/, 'must not be blank');
const textEditSchema = z.strictObject({
  selection: selectionSchema,
  from: wordsSchema,
  to: wordsSchema,
  base: z.string().optional(),
});
const readSchema = pathSchema.extend({ options: atCheckpointSchema });

/**
 * The methods of `builder.files`, which read and change a project's files in the store. None of these methods needs a
 * sandbox, and all of them work during a run.
 *
 * @remarks
 * An edit is stored at once. The edit reaches the preview after any step, install or build that is in progress.
 */
export class FileCommands {
  private readonly engine: Engine;

  /** @internal */
  constructor(engine: Engine) {
    this.engine = engine;
  }

  /**
   * Returns `{ path, hash, size, mode, link? }` for each of the project's files, sorted by path. Pass `checkpointId` to
   * list the files of an earlier checkpoint. Throws `not_found` if the project or the checkpoint does not exist.
   */
  list(projectId: string, options: AtCheckpoint = {}): Promise<({ path: string } & FileVersion)[]> {
    return this.engine.command('files.list()', [atCheckpointSchema, options], async () => {
      const tree = await this.treeOf(projectId, options);
      return [...tree].map(([path, file]) => ({ path, ...file })).sort(byPath);
    });
  }

  /**
   * Returns the bytes of a project's file. Pass `checkpointId` to read the file as it was at an earlier checkpoint.
   * Throws `not_found` if the project, the checkpoint or the file does not exist.
   */
  read(projectId: string, path: string, options: AtCheckpoint = {}): Promise<Uint8Array> {
    return this.engine.command('files.read()', [readSchema, { path, options }], async () => {
      const tree = await this.treeOf(projectId, options);
      const blobs = new Blobs(this.engine.logOf(projectId));
      const real = await followLinks(tree, blobs, path);
      const file = tree.get(real);
      if (file) return blobs.read(real, file);
      throw notStored(path, tree);
    });
  }

  /**
   * Saves a file as the user's own edit, updates the preview and returns the id of the resulting checkpoint. If `path`
   * is a symlink, the link's target is written. The model is told about the edit, and must read the file before it can
   * overwrite the file. Throws `too_large` if the file is over a size limit, and `outside_project` if the path leaves
   * the project.
   */
  write(projectId: string, path: string, content: FileContent): Promise<{ checkpointId: string }> {
    return this.engine.command('files.write()', [writeSchema, { path, content }], async () => {
      const ledger = await this.withFiles(projectId);
      const { tree: present } = ledger.state;
      const blobs = new Blobs(this.engine.logOf(projectId));
      const real = path.endsWith('/') ? path : await followLinks(present, blobs, path);
      const given = givenFile(real, content, present);
      assertStorable(present, [given]);
      await blobs.save([given]);
      return this.commitEdit(projectId, ledger, (tree) => {
        assertStorable(tree, [given]);
        return isSameFile(tree.get(given.path), given.file) ? [] : [{ path: given.path, file: given.file }];
      });
    });
  }

  /**
   * Deletes a file, or a folder with all of its stored files, as the user's own edit. Updates the preview and returns
   * the id of the new checkpoint. Throws `not_found` if nothing is stored at `path`.
   */
  delete(projectId: string, path: string): Promise<{ checkpointId: string }> {
    return this.engine.command('files.delete()', [pathSchema, { path }], async () =>
      this.commitEdit(projectId, await this.withFiles(projectId), (tree) => {
        const target = pathIn(tree, path);
        const doomed = [...tree.keys()].filter((other) => `${other}/`.startsWith(`${target}/`)).sort();
        if (doomed.length === 0) throw notStored(path, tree);
        return doomed.map((other) => ({ path: other, file: null }));
      }),
    );
  }

  /**
   * Writes and deletes many files as one checkpoint, and returns the checkpoint's id. `changes` maps each path to its
   * new content, or to `null` to delete that file or folder. Pass the id of the checkpoint that your changes are based
   * on as `base` to detect concurrent edits. If one of the files has changed since `base`, the method changes nothing
   * and throws `conflict` with the `paths`.
   */
  apply(
    projectId: string,
    changes: Record<string, GivenFile | null>,
    options: { base?: string } = {},
  ): Promise<{ checkpointId: string }> {
    return this.engine.command('files.apply()', [applySchema, { changes, options }], async () => {
      const ledger = await this.withFiles(projectId);
      const { tree: present } = ledger.state;
      const base =
        options.base === undefined ? undefined : await this.treeOf(projectId, { checkpointId: options.base });
      const all = Object.entries(changes);
      const written = all.flatMap(([path, file]) => (file === null ? [] : givenFile(path, file, present)));
      const deleted = new Set(all.flatMap(([path, file]) => (file === null ? pathIn(present, path) : [])));
      const changesTo = (tree: Tree): FileChange[] => {
        const rest = new Map(
          [...tree].filter(([path]) => ![path, ...foldersAbove(path)].some((each) => deleted.has(each))),
        );
        assertStorable(rest, written);
        const made = changesBetween(
          tree,
          new Map([...rest, ...written.map(({ path, file }) => [path, file] as const)]),
        );
        const paths = made
          .map(({ path }) => path)
          .filter((path) => base && !isSameFile(base.get(path), tree.get(path)));
        if (paths.length === 0) return made;
        throw new BuildloopError(
          'conflict',
          `Nothing was changed, because these files have changed since the base checkpoint: ${listed(paths)}.`,
          { paths },
        );
      };
      changesTo(present);
      await new Blobs(this.engine.logOf(projectId)).save(written);
      return this.commitEdit(projectId, ledger, changesTo);
    });
  }

  /**
   * Restores the given files to their content at an earlier checkpoint, for example to undo a deletion or an upload. A
   * listed file that did not exist at that checkpoint is deleted. Returns the id of the resulting checkpoint. Throws
   * `not_found` if the earlier checkpoint does not exist.
   */
  restore(projectId: string, paths: string[], options: { checkpointId: string }): Promise<{ checkpointId: string }> {
    return this.engine.command('files.restore()', [restoreSchema, { paths, options }], async () => {
      const earlier = await this.treeOf(projectId, options);
      const wanted = paths.map((path) => pathIn(earlier, path));
      return this.commitEdit(projectId, await this.withFiles(projectId), (tree) => {
        const rest = new Map(tree);
        for (const path of wanted) rest.delete(path);
        const restored = wanted.flatMap((path) =>
          earlier.has(path) ? { path, file: earlier.get(path) as FileVersion } : [],
        );
        assertStorable(rest, restored);
        return changesBetween(tree, new Map([...rest, ...restored.map(({ path, file }) => [path, file] as const)]));
      });
    });
  }

  /**
   * Changes the text of an element that the user picked in the preview, without calling a model. The change is saved as
   * the user's own edit, and the method returns the checkpoint's id and the edited file's path. Throws `not_editable`
   * unless `from` appears literally in the element's JSX or in a prop that the element displays. Throws `conflict` if
   * the file has changed since `base`.
   */
  editText(projectId: string, edit: TextEdit): Promise<{ checkpointId: string; path: string }> {
    return this.engine.command('files.editText()', [textEditSchema, edit], async () => {
      const { tree, checkpointId } = (await this.withFiles(projectId)).state;
      const picked = edit.base === undefined ? tree : await this.treeOf(projectId, { checkpointId: edit.base });
      const blobs = new Blobs(this.engine.logOf(projectId));
      let props: string[] | undefined;
      for (const { path = '', line = 0, column } of [edit.selection, ...(edit.selection.usedAt ?? [])]) {
        const file = picked.get(path);
        const isSource = file && !file.link && file.size <= MAX_EDITED_BYTES && isMarkupFile(path);
        const source = isSource && decodeText(await blobs.read(path, file));
        if (!source) break;
        const found = await withTextChanged(source.text, { path, line, column }, { ...edit, props });
        if ('props' in found) props = found.props;
        else
          return {
            ...(await this.apply(
              projectId,
              { [path]: source.bom + found.changed },
              { base: edit.base ?? checkpointId },
            )),
            path,
          };
      }
      const message = 'That text cannot be edited directly, because it comes from data or code. Send a prompt instead.';
      throw new BuildloopError('not_editable', message);
    });
  }

  private async treeOf(projectId: string, { checkpointId }: AtCheckpoint): Promise<Tree> {
    const log = this.engine.logOf(projectId);
    // The present files have a snapshot, and earlier ones do not.
    const present = await readView(log, TREE);
    return checkpointId === undefined || checkpointId === present.checkpointId
      ? present.tree
      : (await readView(log, TREE, checkpointId)).tree;
  }

  /** A project whose first run never got a sandbox has no files yet, so it is given its template's. */
  private async withFiles(projectId: string): Promise<Ledger<PresentFiles>> {
    await this.engine.parts.lives.saveSandboxEdits(projectId);
    const log = this.engine.logOf(projectId);
    const ledger = await openLedger(log, TREE);
    if (ledger.state.checkpointId) return ledger;
    const template = await templateFiles(this.engine, (await log.existing()).type);
    await new Blobs(log).save(template);
    const changes = template.map(({ path, file }) => ({ path, file }));
    await ledger.commit((files) => ({
      entries: files.checkpointId ? [] : [checkpointAfter(files, { reason: 'created', changes })],
    }));
    return ledger;
  }

  private async commitEdit(
    projectId: string,
    ledger: Ledger<PresentFiles>,
    changesTo: (tree: Tree) => FileChange[],
  ): Promise<{ checkpointId: string }> {
    await ledger.commit((files) => {
      const changes = changesTo(files.tree);
      return { entries: changes.length > 0 ? [checkpointAfter(files, { reason: 'edit', changes })] : [] };
    });
    await this.engine.parts.lives.publishChange(projectId);
    return { checkpointId: ledger.state.checkpointId as string };
  }
}

function notStored(path: string, tree: Tree): BuildloopError {
  const hint = suggestPath(path, tree.keys()) ?? 'Ignored files are not stored.';
  return new BuildloopError('not_found', `${path} is not one of the project's files. ${hint}`);
}

/** The files that a new project of a type starts with. */
export async function templateFiles({ parts, closing }: Engine, type: string): Promise<StoredFile[]> {
  return storedFiles(await parts.projectTypes.templateOf(type, { signal: closing.signal }));
}
