import { Unplug } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useView } from '../state/project.js';
import { useExplain } from '../state/requests.js';
import { useSettings } from '../state/settings.js';

export function ConnectionBanner(): ReactNode {
  const {
    words: w,
    shared: { queries },
  } = useSettings();
  const explain = useExplain();
  const connection = useView((view) => view.connection);
  const refusal = useView((view) => view.connectionError);

  // What could not be read while the server was away is read again.
  useEffect(() => {
    if (connection === 'live') void queries.invalidateQueries({ predicate: ({ state }) => state.status === 'error' });
  }, [connection, queries]);

  if (connection === 'live' || connection === 'connecting') return null;
  return (
    <p role="alert" className="bl-banner">
      <Unplug />
      {refusal ? explain(refusal) : w.reconnecting}
    </p>
  );
}
