// The playground's own route. All else goes through Buildloop's handler, at /vibe.

export interface Suggestion {
  prompt: string;
  type: 'web' | 'mobile';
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
