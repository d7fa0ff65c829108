import { type ReactNode, useState } from 'react';
import { Loading } from '../ui/EmptyState.js';

/** The app keeps its own origin, which is not this page's. It cannot navigate this page. */
const SANDBOX = 'allow-scripts allow-same-origin allow-forms allow-modals allow-popups allow-downloads';

export function AppFrame({ url }: { url: string }): ReactNode {
  const [hasLoaded, setLoaded] = useState(false);
  return (
    <div className="relative size-full">
      <iframe
        title="Preview of your app"
        src={url}
        sandbox={SANDBOX}
        onLoad={() => setLoaded(true)}
        className="size-full bg-white scheme-light"
      />
      {!hasLoaded && (
        // It fades away, since one slow image can hold up the load of an app that is already there.
        <div className="pointer-events-none absolute inset-0 flex animate-give-way bg-surface">
          <Loading label="Loading your app" />
        </div>
      )}
    </div>
  );
}
