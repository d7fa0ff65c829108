/** What the user has chosen to look at. Where they have not chosen, the builder follows the build. */
export interface Place {
  tab?: 'chat' | 'preview' | 'code' | 'data' | 'history';
  file?: string;
  table?: string;
  /** Set for the published site's data. */
  env?: 'live';
  /** Its number. */
  version?: string;
}
