import type { Client } from '@buildloop/core/client';
import { QueryClient } from '@tanstack/react-query';
import { type Context, createContext, use, useEffect, useMemo, useState } from 'react';
import { type Toaster, toaster } from '../ui/toaster.js';
import { useMediaQuery } from '../ui/use-media-query.js';
import { ENGLISH, type Words } from '../words.js';
import { clientFor } from './connections.js';
import { type Place, usePlaceIn } from './place.js';

/**
 * The props that every component accepts. A prop that you omit is inherited from the enclosing `BuilderProvider` or
 * `Builder`.
 */
export interface BuilderOptions {
  /**
   * The URL at which your server mounts the handler. Requests include the page's cookies.
   *
   * @defaultValue `'/vibe'`
   */
  url?: string;
  /**
   * A client from `createClient()` to use instead of `url`, for example to send a bearer token or to use the WebSocket.
   * Create the client once, outside your component.
   */
  client?: Client;
  /** The id of the project to show. If the project does not exist yet, the first prompt creates it. */
  projectId?: string;
  /** Replacements for any of the English texts that the components show. */
  words?: Partial<Words>;
  /**
   * The colour theme. `'system'` follows the user's system setting.
   *
   * @defaultValue `'system'`
   */
  theme?: 'light' | 'dark' | 'system';
  /**
   * The prefix of the `localStorage` and IndexedDB keys that hold unsent messages and unsaved edits.
   *
   * @defaultValue `'buildloop:'`
   */
  storagePrefix?: string;
  /**
   * The selected tab, file, table and version. Pass this prop with `onPlaceChange` to control the selection, for
   * example to keep it in your URL.
   */
  place?: Place;
  /** Called with the new `place` when the user selects a different tab, file, table or version. */
  onPlaceChange?(place: Place): void;
}

/** One for each outermost component. */
interface Shared {
  /** Each hook is given it by hand, so that a host's own React Query never meets it. */
  queries: QueryClient;
  toaster: Toaster;
  overlay?: HTMLElement;
  setOverlay(element: HTMLElement | null): void;
}

export interface Settings extends Pick<BuilderOptions, 'projectId'> {
  client: Client;
  words: Words;
  theme: 'light' | 'dark';
  storagePrefix: string;
  place: Place;
  setPlace(place: Place): void;
  /** Whether something shows the tab that the place names. */
  hasTabs: boolean;
  shared: Shared;
}

export const SettingsContext: Context<Settings | undefined> = createContext<Settings | undefined>(undefined);

export function useSettings(): Settings {
  return use(SettingsContext) as Settings;
}

export function useWords(): Words {
  return useSettings().words;
}

/** The client does its own retrying, and a server on loopback is there with no network. */
const NO_RETRY = { retry: false, networkMode: 'always' } as const;

export function useNewSettings(options: BuilderOptions, hasTabs = false): Settings {
  const outer = use(SettingsContext);
  const own = useShared();
  const system = useMediaQuery('(prefers-color-scheme: dark)') ? 'dark' : 'light';
  const { words, place, onPlaceChange, projectId = outer?.projectId } = options;
  const { theme = outer?.theme ?? 'system', storagePrefix = outer?.storagePrefix ?? 'buildloop:' } = options;
  const client = clientFor(options, outer?.client);
  const [ownPlace, setOwnPlace] = usePlaceIn(projectId);
  const sameProject = outer?.projectId === projectId ? outer : undefined;
  return useMemo(
    () => ({
      ...{ client, projectId, storagePrefix },
      words: withWords(outer?.words ?? ENGLISH, words),
      theme: theme === 'system' ? system : theme,
      place: place ?? sameProject?.place ?? ownPlace,
      setPlace: onPlaceChange ?? sameProject?.setPlace ?? setOwnPlace,
      hasTabs: hasTabs || Boolean(onPlaceChange ?? sameProject?.hasTabs),
      shared: outer?.shared ?? own,
    }),
    [
      client,
      projectId,
      storagePrefix,
      words,
      theme,
      system,
      place,
      ownPlace,
      setOwnPlace,
      onPlaceChange,
      hasTabs,
      outer,
      sameProject,
      own,
    ],
  );
}

function withWords(base: Words, given?: Partial<Words>): Words {
  return given ? { ...base, ...given, tools: { ...base.tools, ...given.tools } } : base;
}

function useShared(): Shared {
  const [overlay, setOverlay] = useState<HTMLElement | null>(null);
  const [parts] = useState(() => ({
    queries: new QueryClient({
      defaultOptions: { queries: { ...NO_RETRY, refetchOnWindowFocus: false }, mutations: NO_RETRY },
    }),
    toaster: toaster(),
  }));
  useEffect(() => {
    parts.queries.mount();
    return () => parts.queries.unmount();
  }, [parts]);
  return useMemo(() => ({ ...parts, overlay: overlay ?? undefined, setOverlay }), [parts, overlay]);
}
