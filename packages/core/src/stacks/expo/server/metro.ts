import type { EventEmitter } from 'node:events';

/** Metro would start one for most of the host's cores, whatever a container's share of them and of the memory. */
export const METRO_WORKERS = 2;
/** Metro's watcher takes about 150 ms over a write. */
export const WATCHER_MS = 400;
/** A project whose files never stop changing must still be told of its errors. */
const MAX_BUILDS = 5;

/** The parts of Metro's inner classes that are used here. It has no public way to do these things. */
interface DeltaCalculator extends EventEmitter {
  getDelta(...options: unknown[]): Promise<unknown>;
}

interface DependencyGraph {
  getWatcher(): EventEmitter;
}

interface HmrServer {
  _clientGroups: Map<string, ClientGroup>;
  _handleFileChange(group: ClientGroup, ...options: unknown[]): Promise<void>;
}

interface ClientGroup {
  revisionId: string;
  unlisten(): void;
  hasLeft?: boolean;
}

interface ChangeEvent {
  changes?: Record<'addedFiles' | 'modifiedFiles' | 'removedFiles', Iterable<[path: string]>>;
}

/**
 * Metro reads a module, compiles it, and only then resolves its imports. If one of them is deleted meanwhile, it shows an
 * error for a project that has none. So a failed build that a change overtook is made again.
 */
export function rebuildWhenStale(prototype: DeltaCalculator): void {
  const { getDelta } = prototype;
  prototype.getDelta = async function (...options) {
    for (let builds = 1; ; builds++) {
      let onChange = (): void => {};
      const changed = new Promise((wake) => {
        onChange = () => wake(true);
      });
      this.on('change', onChange);
      try {
        return await getDelta.apply(this, options);
      } catch (error) {
        // No longer than it must: a request for the bundle would take the change, and an open page would never get it.
        const isStale = await Promise.race([changed, new Promise((wake) => setTimeout(wake, WATCHER_MS))]);
        if (!isStale || builds === MAX_BUILDS) throw error;
      } finally {
        this.off('change', onChange);
      }
    }
  };
}

/** When its last page leaves during an update, Metro stops listening for a group but keeps it. The next page would join that. */
export function dropLeftGroups(prototype: HmrServer): void {
  const { _handleFileChange: update } = prototype;
  prototype._handleFileChange = async function (group, ...options) {
    const { unlisten, hasLeft } = group;
    const leave = (): void => unlisten.call(Object.assign(group, { hasLeft: true }));
    if (hasLeft === undefined) Object.assign(group, { hasLeft: false, unlisten: leave });
    await update.call(this, group, ...options);
    if (group.hasLeft && this._clientGroups.get(group.revisionId) === group)
      this._clientGroups.delete(group.revisionId);
  };
}

/** Gives `listener` the paths of each change that Metro notices. */
export function onFilesChanged(prototype: DependencyGraph, listener: (paths: string[]) => void): void {
  const { getWatcher } = prototype;
  const onChange = ({ changes }: ChangeEvent): void => {
    const files = changes ? [...changes.addedFiles, ...changes.modifiedFiles, ...changes.removedFiles] : [['']];
    listener(files.map(([path = '']) => path));
  };
  prototype.getWatcher = function () {
    return getWatcher.call(this).off('change', onChange).on('change', onChange);
  };
}
