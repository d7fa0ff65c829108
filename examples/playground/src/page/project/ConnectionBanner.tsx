import { Unplug } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { queryClient } from '../data/queries.js';
import { useView } from './project.js';

export function ConnectionBanner(): ReactNode {
  const connection = useView((view) => view.connection);
  const refusal = useView((view) => view.connectionError?.message);

  // What could not be read while the server was away is read again.
  useEffect(() => {
    if (connection === 'live')
      void queryClient.invalidateQueries({ predicate: ({ state }) => state.status === 'error' });
  }, [connection]);

  if (connection === 'live' || connection === 'connecting') return null;
  return (
    <p
      role="alert"
      className="mx-2 mb-2 flex items-center justify-center gap-2 rounded-lg bg-warn/12 px-3 py-2 text-[13px] text-warn"
    >
      <Unplug />
      {connection === 'failed'
        ? `${refusal} Open the address that npm start printed.`
        : 'The playground cannot be reached. Nothing is lost, and this page reconnects as soon as it is running again.'}
    </p>
  );
}
