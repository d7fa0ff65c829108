import type { Release } from '@buildloop/core/client';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { client } from '../data/client.js';
import { useProject, useView } from '../project/project.js';

/** Newest first. */
export function useReleases(): Release[] {
  const { projectId } = useProject();
  const site = useView((view) => view.site);
  const { data = [] } = useQuery({
    queryKey: [projectId, 'releases', site],
    queryFn: () => client.releases.list(projectId),
    enabled: site !== undefined,
    placeholderData: keepPreviousData,
  });
  return data.toReversed();
}
