import type { ReactNode } from 'react';
import type { Suggest } from '../chat/ChatPane.js';

/**
 * An optional feature of `Builder`.
 *
 * - `data` shows the tables of the app's database.
 * - `download` lets users download the source code or a production build.
 * - `import` lets users import an existing project.
 * - `publish` lets users publish the app. This feature needs the handler's `sites` option.
 * - `git` lets users push to and pull from a repository. This feature needs the handler's `allowGit` option.
 * - `mobile` lets users choose a mobile app for a new project.
 */
export type Feature = 'data' | 'download' | 'import' | 'publish' | 'git' | 'mobile';

/** A suggested prompt on the builder's first screen. */
export interface Starter {
  /** The text of the prompt. */
  prompt: string;
  /**
   * The type of project that the prompt creates.
   *
   * @defaultValue `'web'`
   */
  type?: 'web' | 'mobile';
  /**
   * Whether a click sends the prompt immediately. With `false`, a click puts the prompt in the message box, where the
   * user can edit it.
   *
   * @defaultValue `false`
   */
  sendsAtOnce?: boolean;
}

/** The props that control what `Builder` shows. */
export interface LayoutOptions {
  /**
   * The prefix of each new project's id. The project list shows only projects whose ids start with the prefix. Give
   * each user a different prefix, and check the prefix in your server's `authorize` callback.
   */
  prefix?: string;
  /**
   * The optional features to show. `publish` needs the handler's `sites` option, and `git` needs its `allowGit` option.
   *
   * @defaultValue `['data', 'download', 'import', 'mobile']`
   */
  features?: readonly Feature[];
  /**
   * The site server's `url` pattern, such as `https://*.sites.example.com`. The publish form shows the pattern's domain
   * after the slug.
   */
  sitesUrl?: string;
  /** Your logo, which is shown in the header. */
  logo?: ReactNode;
  /** Custom controls to show in the header, such as a sign-out button. */
  actions?: ReactNode;
  /** Custom content to show below the message box on the first screen. */
  intro?: ReactNode;
  /** The prompts to suggest on the first screen. */
  starters?: readonly Starter[];
  /**
   * Returns the follow-up prompts to suggest after a run ends. The function is called with the project's current view.
   */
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
