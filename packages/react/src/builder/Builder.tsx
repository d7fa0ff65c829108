import { type ReactNode, use, useSyncExternalStore } from 'react';
import { Home } from '../projects/Home.js';
import { type PartProps, Root } from '../Root.js';
import { SettingsContext } from '../state/settings.js';
import type { Feature, Layout, LayoutOptions } from './options.js';
import { ProjectPage } from './ProjectPage.js';

/** Props for `Builder`. */
export interface BuilderProps extends PartProps, LayoutOptions {
  /**
   * Called with a project's id when the user opens the project, and with `undefined` when the user returns to the
   * project list. Set this to use your own router, and pass the open project as `projectId`. Without this prop, the
   * open project is kept in the URL fragment, as `#project=…`.
   */
  onProjectChange?(projectId: string | undefined): void;
  /**
   * Returns the URL of a project in your router, for links. When called without an id, returns the URL of the project
   * list.
   *
   * @defaultValue A function that returns the `#project=…` fragment
   */
  hrefOf?(projectId?: string): string;
}

const USUAL_FEATURES: Feature[] = ['data', 'download', 'import', 'mobile'];

/**
 * A complete prompt-to-app builder that fills the height of the window. The builder starts with the list of the user's
 * projects, and keeps the open project in the URL fragment. If you pass `projectId` without `onProjectChange`, the
 * builder shows only that project.
 *
 * @example
 * ```tsx
 * import { Builder } from '@buildloop/react';
 * import '@buildloop/react/styles.css';
 *
 * export function Page({ userId }: { userId: string }) {
 *   return <Builder url="/vibe" prefix={`${userId}:`} />;
 * }
 * ```
 */
export function Builder(props: BuilderProps): ReactNode {
  const {
    onProjectChange,
    hrefOf = fragmentOf,
    prefix,
    features = USUAL_FEATURES,
    sitesUrl,
    logo,
    actions,
    intro,
    starters,
    suggest,
    ...options
  } = props;
  const inFragment = useSyncExternalStore(onFragmentChange, projectInFragment, () => undefined);
  const inherited = use(SettingsContext)?.projectId;
  const { projectId: given = inherited } = options;
  const isFixed = given !== undefined && !onProjectChange;
  const projectId = isFixed || onProjectChange ? given : inFragment;
  const open = onProjectChange ?? ((id?: string) => location.assign(fragmentOf(id)));
  const layout: Layout = {
    prefix,
    features,
    sitesUrl,
    logo,
    actions,
    intro,
    starters,
    suggest,
    navigation: isFixed ? undefined : { hrefOf, open },
  };

  return (
    <Root {...options} projectId={projectId} part="builder">
      {projectId === undefined ? <Home layout={layout} /> : <ProjectPage layout={layout} />}
    </Root>
  );
}

function fragmentOf(projectId?: string): string {
  return `#${new URLSearchParams(projectId === undefined ? {} : { project: projectId })}`;
}

function projectInFragment(): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get('project') || undefined;
}

function onFragmentChange(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}
