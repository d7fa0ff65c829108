import type { Blobs } from '../files/blobs.js';
import { storedSource } from '../files/source.js';
import type { Tree } from '../log/checkpoints.js';
import { isLockFile } from '../ports/project-paths.js';
import { isReadForProfile, profileOf } from '../stacks/profile.js';
import type { ProjectType } from '../stacks/project-type.js';
import { type Stack, stackOf } from '../stacks/stack.js';
import { digest } from '../text/digest.js';

/** Keeps a project's stack in step with its files, which a step, an edit or a pull can turn into another kind of app. */
export class FittedStack {
  current: Stack;
  private readonly type: ProjectType;
  private readonly tree: Tree;
  private key?: string;

  constructor(type: ProjectType, tree: Tree) {
    this.type = type;
    this.tree = tree;
    this.current = stackOf(type, undefined);
  }

  /** While `package.json` cannot be read, it stays as it was. */
  async refit(blobs: Blobs | undefined): Promise<void> {
    const tree = new Map(this.tree);
    const key = digest(
      [...tree]
        .map(([path, { hash }]) => (isReadForProfile(path) || isLockFile(path) ? path + hash : path))
        .sort()
        .join(),
    );
    if (!blobs || key === this.key) return;
    const profile = await profileOf(storedSource(tree, blobs));
    if (profile) this.current = stackOf(this.type, profile);
    this.key = key;
  }
}
