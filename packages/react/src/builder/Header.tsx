import { LayoutGrid } from 'lucide-react';
import type { ReactNode } from 'react';
import { GitButton } from '../git/GitButton.js';
import { RenameButton } from '../projects/RenameButton.js';
import { PublishButton } from '../publish/PublishButton.js';
import { useOpenProject, useView } from '../state/project.js';
import { useWords } from '../state/settings.js';
import { DownloadMenu } from './DownloadMenu.js';
import type { Layout } from './options.js';
import { ProjectLink } from './ProjectLink.js';

export function Header({ layout, children }: { layout: Layout; children: ReactNode }): ReactNode {
  const w = useWords();
  const { navigation, logo, actions, features, sitesUrl } = layout;
  const { projectId } = useOpenProject();
  const title = useView((view) => view.title);
  const exists = useView(({ seq }) => seq > 0);
  return (
    <header className="bl-header">
      <div className="bl-header-title">
        {navigation ? (
          <ProjectLink navigation={navigation} label={w.allProjects} className="bl-logo">
            {logo ?? <LayoutGrid />}
          </ProjectLink>
        ) : (
          logo && <span className="bl-logo">{logo}</span>
        )}
        <h1 className="bl-one-line">{title || w.untitled}</h1>
        {exists && <RenameButton projectId={projectId} title={title} />}
      </div>
      {children}
      <div className="bl-header-actions">
        {actions}
        {exists && features.includes('git') && <GitButton />}
        {exists && features.includes('download') && <DownloadMenu />}
        {exists && features.includes('publish') && <PublishButton sitesUrl={sitesUrl} />}
      </div>
    </header>
  );
}
