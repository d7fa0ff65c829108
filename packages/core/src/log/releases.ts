import type { BodyOf, EntryBody } from '../protocol/events.js';

/** Each can be rolled back to, and a page that is still open can load its chunks. */
export const KEPT_RELEASES = 20;

export type StoredRelease = Pick<
  BodyOf<'release_published'>,
  'releaseId' | 'checkpointId' | 'createdAt' | 'pages' | 'server'
>;

/** A project's site. */
export interface Releases {
  /** It stays the project's when the site is unpublished. */
  slug?: string;
  /** The latest, oldest first. */
  kept: readonly StoredRelease[];
  live?: StoredRelease;
}

/** It replaces `kept` and never changes it, so a shallow copy is a snapshot. */
export function applyToReleases(state: Releases, entry: EntryBody): void {
  if (entry.type === 'release_published') {
    const { slug, releaseId, checkpointId, createdAt, pages, server } = entry;
    const live = { releaseId, checkpointId, createdAt, pages, server };
    Object.assign(state, { slug, live, kept: [...state.kept, live].slice(-KEPT_RELEASES) });
  }
  if (entry.type === 'release_restored') state.live = state.kept.find(({ releaseId }) => releaseId === entry.releaseId);
  if (entry.type === 'site_unpublished') state.live = undefined;
}

/** What the model is told of the site with the next prompt. */
export interface SiteNotes {
  hasBeenPublished?: true;
  failure?: { message: string; onLiveData?: true };
  log?: string;
}

export function applyToSiteNotes(notes: SiteNotes, entry: EntryBody): void {
  if (entry.type === 'release_published') Object.assign(notes, { hasBeenPublished: true, failure: undefined });
  if (entry.type === 'publish_failed') notes.failure = { message: entry.message, onLiveData: entry.onLiveData };
  if (entry.type === 'site_logs_reported') notes.log = entry.log;
  if (entry.type === 'user_message' && entry.prompt !== undefined && !entry.messageId)
    Object.assign(notes, { failure: undefined, log: undefined });
}
