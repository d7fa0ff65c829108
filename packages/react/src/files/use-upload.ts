import { useIsMobile, useOpenProject } from '../state/project.js';
import { useCommand } from '../state/requests.js';
import { useSettings } from '../state/settings.js';
import { formatBytes } from '../ui/format.js';

/** The server's default limit. A larger file is refused here, before it is read into memory. */
const MAX_UPLOAD_BYTES = 50_000_000;
/** Several files go in one request as base64, which is a third larger. */
const MAX_BATCH_BYTES = 36_000_000;

/** Brings files back as they were at a checkpoint. */
export function useRestoreFiles(): (paths: string[], checkpointId: string) => void {
  const { client, projectId } = useOpenProject();
  const { mutate } = useCommand(({ paths, checkpointId }: { paths: string[]; checkpointId: string }) =>
    client.files.restore(projectId, paths, { checkpointId }),
  );
  return (paths, checkpointId) => mutate({ paths, checkpointId });
}

/** Puts files into the project, in the folder from which its app can use them. Those chosen together are one version. */
export function useUpload(): (files: File[]) => void {
  const {
    words: w,
    shared: { toaster },
  } = useSettings();
  const { client, projectId, store } = useOpenProject();
  const folder = useIsMobile() ? 'assets' : 'public';
  const restore = useRestoreFiles();
  const { mutate } = useCommand(
    async (files: File[]) => {
      const before = store.getSnapshot().checkpointId;
      const read = async (file: File) => [`${folder}/${file.name}`, new Uint8Array(await file.arrayBuffer())] as const;
      const contents = await Promise.all(files.map(read));
      const paths: string[] = contents.map(([path]) => path);
      const stored = before ? await client.files.list(projectId) : [];
      const replaced = stored.filter(({ path }) => paths.includes(path)).length;
      const [first] = contents;
      if (first && contents.length === 1) await client.files.write(projectId, ...first);
      else await client.files.apply(projectId, Object.fromEntries(contents));
      toaster.show({
        text: w.uploaded(paths, replaced),
        action: before ? { label: w.undo, run: () => restore(paths, before) } : undefined,
      });
    },
    { holdsOnlyCopy: true, scope: { id: 'upload' } },
  );
  return (files) => {
    for (const { name } of files.filter(({ size }) => size > MAX_UPLOAD_BYTES)) {
      const text = w.uploadTooLarge(name, formatBytes(MAX_UPLOAD_BYTES));
      toaster.show({ text, isError: true });
    }
    for (const batch of batchesOf(files.filter(({ size }) => size <= MAX_UPLOAD_BYTES))) mutate(batch);
  };
}

function batchesOf(files: File[]): File[][] {
  const batches: File[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const file of files) {
    bytes += file.size;
    if (bytes > MAX_BATCH_BYTES) {
      batches.push([]);
      bytes = file.size;
    }
    batches.at(-1)?.push(file);
  }
  return batches;
}
