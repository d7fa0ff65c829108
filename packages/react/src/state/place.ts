import { useCallback, useState } from 'react';

/**
 * The tab, file, table and version that the user has selected. If a field is not set, the builder chooses what to show,
 * and follows the run in progress.
 */
export interface Place {
  /** The selected tab. */
  tab?: 'chat' | 'preview' | 'code' | 'data' | 'history';
  /** The path of the file that is open in the editor. */
  file?: string;
  /** The name of the table that is open in the data tab. */
  table?: string;
  /** If `'live'`, the data tab shows the published site's data instead of the preview's data. */
  env?: 'live';
  /** The number of the version that is selected in the history tab, as a string. */
  version?: string;
}

const NOWHERE: Place = {};

/** A place that does not carry over to another project. */
export function usePlaceIn(projectId: string | undefined): [Place, (place: Place) => void] {
  const [last, setLast] = useState({ projectId, place: NOWHERE });
  const set = useCallback((place: Place) => setLast({ projectId, place }), [projectId]);
  return [last.projectId === projectId ? last.place : NOWHERE, set];
}
