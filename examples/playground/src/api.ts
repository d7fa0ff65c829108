// The playground's own two routes. All else goes through Buildloop's handler, at /vibe.

export type AppType = 'web' | 'mobile';

export interface Suggestion {
  prompt: string;
  type: AppType;
  /** For a follow-up: the prompt that the project must have begun with. */
  after?: string;
}

/** `GET /api/setup` */
export interface Setup {
  model: string;
  /** Whether a script stands in for the model. */
  scripted: boolean;
  /** Such as `http://*.sites.localhost:4180`, where the `*` is a slug. */
  sitesUrl: string;
  starters: Suggestion[];
  followUps: Suggestion[];
}

export const MAX_TITLE_CHARS = 120;

/** `GET /api/projects` gives these, the latest first. */
export interface ProjectSummary {
  id: string;
  type: string;
  /** Its first prompt, shortened. */
  title: string;
  updatedAt: number;
  active: boolean;
  thumbnail?: string;
}
