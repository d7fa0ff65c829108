import type { MessageView } from '@buildloop/core/client';
import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { client } from '../data/client.js';
import { plural } from '../data/format.js';
import { useProject, useView } from '../project/project.js';
import { type Version, versionsOf } from './versions.js';

export interface TitledVersion extends Version {
  title: string;
}

/** Newest first. */
export function useVersions(): UseQueryResult<TitledVersion[]> {
  const { projectId, store } = useProject();
  const latest = useView((view) => view.checkpointId);
  const judged = useView((view) => view.verdict);
  return useQuery({
    queryKey: [projectId, 'versions', latest, { ...judged, thumbnail: undefined }],
    async queryFn() {
      const versions = versionsOf(await client.checkpoints.list(projectId));
      const { messages } = store.getSnapshot();
      return versions.map((version) => ({ ...version, title: titleOf(version, versions, messages) })).reverse();
    },
    enabled: latest !== undefined,
    placeholderData: keepPreviousData,
  });
}

function titleOf(
  { reason, runId, revertedTo, paths, byApp, pulled }: Version,
  versions: Version[],
  messages: MessageView[],
): string {
  switch (reason) {
    case 'created':
      return 'The first files';
    case 'install':
      return 'An install';
    case 'edit':
      if (pulled) return `Pulled ${plural(paths.length, 'file')} from git`;
      return `${byApp ? 'The app' : 'You'} changed ${paths.length === 1 ? paths[0] : plural(paths.length, 'file')}`;
    case 'revert': {
      const restored = versions.find(({ checkpointId }) => checkpointId === revertedTo);
      return restored ? `Restored version ${restored.number}` : 'Restored an earlier version';
    }
    case 'step': {
      const started = messages.findIndex((message) => message.runId === runId);
      // The prompt of an approval is the plan's whole text, so it goes by the prompt that asked for the plan.
      const prompt = messages.slice(0, started + 1).findLast((message) => message.runId && !message.planId);
      return prompt?.text ?? 'A run';
    }
  }
}
