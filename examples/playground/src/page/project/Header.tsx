import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { MAX_TITLE_CHARS } from '../../api.js';
import { GitButton } from '../git/GitButton.js';
import logo from '../logo.svg';
import { PublishButton } from '../publish/PublishButton.js';
import { ModelBadge } from '../ui/ModelBadge.js';
import { ThemeToggle } from '../ui/ThemeToggle.js';
import { DownloadMenu } from './DownloadMenu.js';
import { useProject, useView } from './project.js';

export function Header({ children }: { children: ReactNode }): ReactNode {
  const { projectId, setup } = useProject();
  const title = useView(
    ({ seq, messages }) => messages[0]?.text.slice(0, MAX_TITLE_CHARS) ?? (seq > 0 ? projectId : ''),
  );
  return (
    <header className="flex h-13 shrink-0 items-center pr-2">
      <title>{title ? `${title} · Buildloop` : 'Buildloop'}</title>
      <div className="flex min-w-0 items-center gap-2.5 px-3 max-lg:flex-1 max-lg:pr-1 lg:w-(--chat)">
        <Link href="/" className="shrink-0 rounded-lg">
          <img src={logo} alt="All projects" className="size-7" />
        </Link>
        <h1 className="mr-auto truncate font-semibold tracking-tight">{title}</h1>
        <ModelBadge setup={setup} />
      </div>
      {children}
      <div className="ml-auto flex items-center gap-1 lg:gap-1.5">
        <ThemeToggle />
        <GitButton />
        <DownloadMenu />
        <PublishButton />
      </div>
    </header>
  );
}
