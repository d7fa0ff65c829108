import { keepPreviousData } from '@tanstack/react-query';
import { useMemo } from 'react';
import { useOpenProject, useView } from '../state/project.js';
import { useRead } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import type { Words } from '../words.js';
import { type Version, versionsOf } from './versions.js';

export interface TitledVersion extends Version {
  title: string;
}

/** Newest first. */
export function useVersions(): { versions: TitledVersion[]; error: Error | null; retry(): unknown } {
  const w = useWords();
  const { client, projectId } = useOpenProject();
  const latest = useView((view) => view.checkpointId);
  const judged = useView((view) => view.verdict);
  const { data, error, refetch } = useRead({
    queryKey: [projectId, 'versions', latest, { ...judged, thumbnail: undefined }],
    queryFn: async () => versionsOf(await client.checkpoints.list(projectId)),
    enabled: latest !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const versions = useMemo(
    () => (data ?? []).map((version, _, all) => ({ ...version, title: titleOf(version, all, w) })).reverse(),
    [data, w],
  );
  return { versions, error, retry: refetch };
}

function titleOf({ reason, prompt, revertedTo, paths, byApp, pulled }: Version, versions: Version[], w: Words): string {
  switch (reason) {
    case 'created':
      return w.firstFiles;
    case 'install':
      return w.anInstall;
    case 'edit':
      if (pulled) return w.pulledFromGit(paths.length);
      return w.changedBy(paths, byApp);
    case 'revert':
      return w.restoredVersion(versions.find(({ checkpointId }) => checkpointId === revertedTo)?.number);
    case 'step':
      return prompt ?? w.aRun;
  }
}
