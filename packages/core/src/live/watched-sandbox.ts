import type { Sandbox } from '../ports/sandbox.js';
import type { Secrets } from '../secrets/secrets.js';
import type { SandboxTree } from './sandbox-tree.js';

type Watcher = Pick<SandboxTree, 'noteWritten' | 'noteDeleted' | 'noteCommand' | 'suspectAll'>;

/** A sandbox that reports what may have changed, gives its processes the secrets, and masks those in their output. */
export function watchedSandbox(sandbox: Sandbox, watcher: Watcher, secrets: () => Secrets): Sandbox {
  return {
    id: sandbox.id,
    directory: sandbox.directory,
    realPaths: (paths) => sandbox.realPaths(paths),
    readFiles: (paths, options) => sandbox.readFiles(paths, options),
    scan: (options) => sandbox.scan(options),
    previewAddress: () => sandbox.previewAddress(),
    fetchPreview: (path, options) => sandbox.fetchPreview(path, options),
    keepAlive: (ms) => sandbox.keepAlive(ms),
    detach: () => sandbox.detach(),
    stop: () => sandbox.stop(),
    destroy: () => sandbox.destroy(),

    async writeFiles(files) {
      try {
        await sandbox.writeFiles(files);
        watcher.noteWritten(files.map(({ path }) => path));
      } catch (error) {
        watcher.suspectAll();
        throw error;
      }
    },
    writeLinks: (links) => sandbox.writeLinks(links).finally(() => watcher.suspectAll()),
    deleteFiles: (paths) => sandbox.deleteFiles(paths).finally(() => watcher.noteDeleted(paths)),

    async spawn(command, { kind, env, adopt, hostPort, onOutput }) {
      const output = secrets().stream(onOutput);
      const shell = await sandbox.spawn(command, {
        kind,
        adopt,
        hostPort,
        env: { ...secrets().env, ...env },
        onOutput: output.push,
      });
      const mayHaveWritten = (): unknown => kind !== 'server' && watcher.noteCommand();
      mayHaveWritten();
      const exited = shell.exited.finally(() => {
        output.end();
        mayHaveWritten();
      });
      // A caller that has killed it need not ask how it ended.
      exited.catch(() => {});
      return { exited, kill: () => shell.kill() };
    },
  };
}
