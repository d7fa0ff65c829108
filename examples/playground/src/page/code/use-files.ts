import type { FileVersion } from '@buildloop/core/client';
import { useQuery } from '@tanstack/react-query';
import { useEffect } from 'react';
import { client } from '../data/client.js';
import { queryClient } from '../data/queries.js';
import { useProject, useView } from '../project/project.js';

export type ProjectFile = { path: string } & FileVersion;

export interface Files {
  files?: ProjectFile[];
  error: Error | null;
  /** Whether there is a newer checkpoint, whose list is on its way. */
  isBehind: boolean;
}

export function useFiles(): Files {
  const { projectId, store } = useProject();
  const checkpointId = useView((view) => view.checkpointId);
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: [projectId, 'files'],
    queryFn: async () => ({ asOf: store.getSnapshot().checkpointId, files: await client.files.list(projectId) }),
  });
  const isBehind = data !== undefined && data.asOf !== checkpointId;
  useEffect(() => {
    if (isBehind && !isFetching && !error) void refetch();
  }, [isBehind, isFetching, error, refetch]);
  return { files: data?.files, error, isBehind };
}

export function refreshFiles(projectId: string): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: [projectId, 'files'] });
}
