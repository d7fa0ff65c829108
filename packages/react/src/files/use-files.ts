import type { Client, FileVersion } from '@buildloop/core/client';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { useOpenProject, useView } from '../state/project.js';
import { useRead } from '../state/requests.js';

/** There is one list for each checkpoint, and a long run makes many. */
const KEPT_MS = 10_000;

export type ProjectFile = { path: string } & FileVersion;

export interface Listing {
  checkpointId: string;
  files: ProjectFile[];
}

export interface Files {
  listing?: Listing;
  error: Error | null;
  retry(): unknown;
  /** Whether there is a newer checkpoint, whose list is on its way. */
  isBehind: boolean;
  /** Shows the checkpoint that a save has made, which the stream may be yet to tell of. */
  moveTo(listing: Listing): void;
}

export function listingQuery(
  { client, projectId }: { client: Client; projectId: string },
  checkpointId: string,
): { queryKey: unknown[]; queryFn(): Promise<Listing>; staleTime: number; gcTime: number } {
  return {
    queryKey: [projectId, 'files', checkpointId],
    queryFn: async () => ({ checkpointId, files: await client.files.list(projectId, { checkpointId }) }),
    staleTime: Number.POSITIVE_INFINITY,
    gcTime: KEPT_MS,
  };
}

export function useFiles(): Files {
  const project = useOpenProject();
  const streamed = useView((view) => view.checkpointId);
  const [ahead, setAhead] = useState<{ of?: string; checkpointId: string }>();
  const checkpointId = ahead && ahead.of === streamed ? ahead.checkpointId : streamed;
  const { data, error, isPlaceholderData, refetch } = useRead({
    ...listingQuery(project, checkpointId ?? ''),
    enabled: checkpointId !== undefined,
    placeholderData: keepPreviousData,
  });
  return {
    ...{ listing: data, error, retry: refetch, isBehind: isPlaceholderData },
    moveTo: (listing) => setAhead({ of: streamed, checkpointId: listing.checkpointId }),
  };
}
