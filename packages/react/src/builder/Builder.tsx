import { type ReactNode, use, useSyncExternalStore } from 'react';
import { Home } from '../projects/Home.js';
import { type PartProps, Root } from '../Root.js';
import { SettingsContext } from '../state/settings.js';
import type { Feature, Layout, LayoutOptions } from './options.js';
import { ProjectPage } from './ProjectPage.js';

export interface BuilderProps extends PartProps, LayoutOptions {
  /** With this, your router says which project is open, as `projectId`. It gets nothing for the list of projects. */
  onProjectChange?(projectId: string | undefined): void;
  /** The address of a project in your router, or with no id that of the list. */
  hrefOf?(projectId?: string): string;
}

const USUAL_FEATURES: Feature[] = ['data', 'download', 'import', 'mobile'];

/**
 * A whole prompt-to-app builder, as high as the window. With a `projectId` alone it shows that project. Otherwise it begins
 * with the user's projects, and keeps the open one in the address's fragment.
 *
 * @example
 * <Builder url="/vibe" prefix={`${user.id}:`} />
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
