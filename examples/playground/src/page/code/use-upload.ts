import { useMutation } from '@tanstack/react-query';
import { toast } from 'sonner';
import { client } from '../data/client.js';
import { formatBytes } from '../data/format.js';
import { IN_TRANSIT } from '../data/queries.js';
import { useProject } from '../project/project.js';

/** The server's limit. A larger file is refused here, before it is read into memory. */
const MAX_UPLOAD_BYTES = 50_000_000;

/** Puts files into the project, in the folder from which its app can use them. Each is a version in History. */
export function useUpload(): (files: File[]) => void {
  const { projectId, isMobile } = useProject();
  const { mutate } = useMutation({
    mutationKey: IN_TRANSIT,
    async mutationFn(file: File) {
      if (file.size > MAX_UPLOAD_BYTES)
        throw new Error(`${file.name} is over the limit of ${formatBytes(MAX_UPLOAD_BYTES)}.`);
      const path = `${isMobile ? 'assets' : 'public'}/${file.name}`;
      const replaces = (await client.files.list(projectId)).some((stored) => stored.path === path);
      await client.files.write(projectId, path, new Uint8Array(await file.arrayBuffer()));
      toast.success(replaces ? `Replaced ${path}. The old one is in History.` : `Uploaded ${path}`);
    },
    scope: { id: 'upload' },
  });
  return (files) => {
    for (const file of files) mutate(file);
  };
}
