import type { Release } from '@buildloop/core/client';
import { keepPreviousData } from '@tanstack/react-query';
import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOpenProject, useView } from '../state/project.js';
import { useRead } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Button } from '../ui/Button.js';
import { formatTime } from '../ui/format.js';
import { Badge } from '../ui/Notice.js';

/** Newest first. */
export function useReleases(): Release[] {
  const { client, projectId } = useOpenProject();
  const site = useView((view) => view.site);
  const { data = [] } = useRead({
    queryKey: [projectId, 'releases', site],
    queryFn: () => client.releases.list(projectId),
    enabled: site !== undefined,
    placeholderData: keepPreviousData,
  });
  return data.toReversed();
}

export function Releases({
  isDisabled,
  onRollback,
}: {
  isDisabled: boolean;
  onRollback(releaseId: string): void;
}): ReactNode {
  const w = useWords();
  const releases = useReleases();
  const live = releases.find(({ isLive }) => isLive);
  if (releases.length === 0) return null;
  return (
    <section aria-label={w.releases} className="bl-dialog-section">
      <h3>{w.releases}</h3>
      <ul className="bl-releases">
        {releases.map(({ releaseId, createdAt, isLive }) => (
          <li key={releaseId} className="bl-note">
            {formatTime(createdAt, 'medium')}
            {isLive ? (
              <Badge icon={Globe} tone="good" title={w.live} />
            ) : (
              <Button isDisabled={isDisabled} onPress={() => onRollback(releaseId)}>
                {live && createdAt < live.createdAt ? w.rollBack : w.makeLive}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {live?.hasServer && <p className="bl-note">{w.siteHasAccounts}</p>}
    </section>
  );
}
