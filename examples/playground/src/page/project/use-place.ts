import { useSearchParams } from 'wouter';

const TABS = ['chat', 'preview', 'code', 'data', 'history'] as const;
export type TabId = 'chat' | 'preview' | 'code' | 'data' | 'history';

/** What the user has chosen to look at. Where they have not chosen, the page follows the build. */
export interface Place {
  tab?: TabId;
  file?: string;
  table?: string;
  /** Set for the published site's data. */
  env?: 'live';
  version?: string;
}

/** The place is kept in the address, so a reload comes back to it. */
export function usePlace(): [Place, (change: Place) => void] {
  const [params, setParams] = useSearchParams();
  const place = {
    tab: TABS.find((tab) => tab === params.get('tab')),
    file: params.get('file') ?? undefined,
    table: params.get('table') ?? undefined,
    env: params.get('env') === 'live' ? ('live' as const) : undefined,
    version: params.get('version') ?? undefined,
  };

  function go(change: Place): void {
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(change)) {
      if (value === undefined) next.delete(name);
      else next.set(name, value);
    }
    setParams(next, { replace: true });
  }
  return [place, go];
}
