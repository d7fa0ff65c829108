import { AppWindow, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../state/settings.js';

interface Props {
  source?: string;
  isMobile: boolean;
  /** Shown when no browser has taken a picture. */
  icon?: LucideIcon;
}

export function Thumbnail({ source, isMobile, icon: Icon = AppWindow }: Props): ReactNode {
  const w = useWords();
  return (
    <div className="bl-thumbnail" data-mobile={isMobile || undefined}>
      {source ? <img src={source} alt={w.thumbnail} /> : <Icon />}
    </div>
  );
}
