import { useCallback, useState } from 'react';

/** What the user has chosen to look at. Where they have not chosen, the builder follows the build. */
export interface Place {
  tab?: 'chat' | 'preview' | 'code' | 'data' | 'history';
  file?: string;
  table?: string;
  /** Set for the published site's data. */
  env?: 'live';
  /** Its number. */
  version?: string;
}

const NOWHERE: Place = {};

/** A place that does not carry over to another project. */
export function usePlaceIn(projectId: string | undefined): [Place, (place: Place) => void] {
  const [last, setLast] = useState({ projectId, place: NOWHERE });
  const set = useCallback((place: Place) => setLast({ projectId, place }), [projectId]);
  return [last.projectId === projectId ? last.place : NOWHERE, set];
}
