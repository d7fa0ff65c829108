import { useState } from 'react';
import { isBusy, useView } from '../project/project.js';

/** The latest checkpoint, but for those of a run that is still going. */
export function useSettledCheckpoint(): string | undefined {
  const atRest = useView((view) => (isBusy(view) ? undefined : view.checkpointId));
  const [settled, setSettled] = useState(atRest);
  if (atRest && atRest !== settled) setSettled(atRest);
  return settled;
}
