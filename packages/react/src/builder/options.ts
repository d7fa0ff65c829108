import type { ReactNode } from 'react';
import type { Suggest } from '../chat/ChatPane.js';

/** `publish` needs the handler's `sites`, and `git` its `allowGit`. */
export type Feature = 'data' | 'download' | 'import' | 'publish' | 'git' | 'mobile';

/** A prompt that is offered on the first screen. */
export interface Starter {
  prompt: string;
  /** Default `web`. */
  type?: 'web' | 'mobile';
  /** Send it at a press. By default it is put in the box, to be added to. */
  sendsAtOnce?: boolean;
}

export interface LayoutOptions {
  /** Begins the id of each new project, and limits the list to such ids. With many users, give each their own. */
  prefix?: string;
  /** Default: `data`, `download`, `import` and `mobile`. */
  features?: readonly Feature[];
  /** The site server's `url`, such as `https://*.sites.example.com`, to show around a slug. */
  sitesUrl?: string;
  logo?: ReactNode;
  /** Your own controls in the header, such as a sign-out button. */
  actions?: ReactNode;
  /** Goes under the box on the first screen. */
  intro?: ReactNode;
  starters?: readonly Starter[];
  /** Prompts to offer once a run has ended. */
  suggest?: Suggest;
}

/** How the screens lead to each other. With no id, it is the list of projects. */
export interface Navigation {
  hrefOf(projectId?: string): string;
  open(projectId?: string): void;
}

export interface Layout extends LayoutOptions {
  features: readonly Feature[];
  /** Absent if the builder shows one project only. */
  navigation?: Navigation;
}
