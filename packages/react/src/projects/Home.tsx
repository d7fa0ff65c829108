import type { ReactNode } from 'react';
import type { Layout, Navigation } from '../builder/options.js';
import { useWords } from '../state/settings.js';
import { ImportProject } from './ImportProject.js';
import { NewProject } from './NewProject.js';
import { ProjectList } from './ProjectList.js';

/** The first screen: a box for a new app, and the user's projects. */
export function Home({ layout }: { layout: Layout }): ReactNode {
  const w = useWords();
  const { logo, actions, intro, features, starters = [], prefix = '' } = layout;
  const navigation = layout.navigation as Navigation;
  return (
    <div className="bl-home">
      <header className="bl-header">
        <div className="bl-header-title">
          {logo && <span className="bl-logo">{logo}</span>}
          <b>{w.productName}</b>
        </div>
        <div className="bl-header-actions">{actions}</div>
      </header>
      <div className="bl-hero">
        <h1>{w.heading}</h1>
        <p>{w.subheading}</p>
        <NewProject {...{ prefix, starters }} offersMobile={features.includes('mobile')} onCreated={navigation.open} />
        {features.includes('import') && (
          <ImportProject prefix={prefix} offersGit={features.includes('git')} onCreated={navigation.open} />
        )}
        {intro}
      </div>
      <ProjectList prefix={prefix} navigation={navigation} />
    </div>
  );
}
