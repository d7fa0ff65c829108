import { type ReactNode, type Ref, useState } from 'react';
import { useWords } from '../state/settings.js';
import { Loading } from '../ui/EmptyState.js';

/** The app keeps its own origin, which is not this page's. It cannot navigate this page. */
const SANDBOX = 'allow-scripts allow-same-origin allow-forms allow-modals allow-popups allow-downloads';

export function AppFrame({ url, ref }: { url: string; ref: Ref<HTMLIFrameElement> }): ReactNode {
  const w = useWords();
  const [hasLoaded, setLoaded] = useState(false);
  return (
    <>
      <iframe ref={ref} title={w.previewFrame} src={url} sandbox={SANDBOX} onLoad={() => setLoaded(true)} />
      {!hasLoaded && (
        <div className="bl-frame-cover">
          <Loading label={w.loadingApp} />
        </div>
      )}
    </>
  );
}
