import type { MouseEvent, ReactNode } from 'react';
import type { Navigation } from './options.js';

interface Props {
  navigation: Navigation;
  projectId?: string;
  label?: string;
  className: string;
  children: ReactNode;
}

/** A real link, so that it can be opened in a new tab. */
export function ProjectLink({ navigation, projectId, label, className, children }: Props): ReactNode {
  function onClick(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigation.open(projectId);
  }
  return (
    <a href={navigation.hrefOf(projectId)} aria-label={label} className={className} onClick={onClick}>
      {children}
    </a>
  );
}
