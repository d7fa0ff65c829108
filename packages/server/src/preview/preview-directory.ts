import type { PreviewLocation } from '@buildloop/core';
import { TrackedPreview, type TrackedPreviewOptions } from './tracked-preview.js';

/** Far more than one process shows at once. One that is pushed out costs only a lookup. */
const MAX_TRACKED = 5_000;

/** A project's preview, with its dev server's address if that is up. */
export interface Found {
  preview: TrackedPreview;
  location?: PreviewLocation;
}

/** The previews that were asked for lately, by key. */
export class PreviewDirectory {
  private readonly options: TrackedPreviewOptions;
  /** The one that was asked for last comes last. */
  private readonly previews = new Map<string, TrackedPreview>();

  constructor(options: TrackedPreviewOptions) {
    this.options = options;
  }

  /** Gives nothing if no project has the key. */
  async find(key: string): Promise<Found | undefined> {
    const preview = this.previews.get(key) ?? new TrackedPreview(key, this.options);
    this.previews.delete(key);
    this.previews.set(key, preview);
    try {
      const location = await preview.locate();
      return preview.projectId === undefined ? undefined : { preview, location };
    } finally {
      // Only a real key takes a place, so that guesses push nothing out.
      const [oldest = key] = this.previews.keys();
      if (preview.projectId === undefined) this.previews.delete(key);
      else if (this.previews.size > MAX_TRACKED) this.previews.delete(oldest);
    }
  }

  /** Ends the connections of one project's previews, or of all. The next request looks its key up again. */
  disconnect(projectId?: string): void {
    for (const preview of this.previews.values()) {
      if (preview.projectId !== (projectId ?? preview.projectId)) continue;
      preview.expire();
      preview.connections.close();
    }
  }

  /** The project's preview has started, moved or stopped. */
  expire(projectId: string): void {
    for (const preview of this.previews.values()) if (preview.projectId === projectId) preview.expire();
  }
}
