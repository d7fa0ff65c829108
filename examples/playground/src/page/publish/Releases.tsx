import { Globe } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../ui/Button.js';
import { Badge } from '../ui/Notice.js';
import { useReleases } from './use-releases.js';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export function Releases({
  isDisabled,
  onRollback,
}: {
  isDisabled: boolean;
  onRollback(releaseId: string): void;
}): ReactNode {
  const releases = useReleases();
  const live = releases.find(({ isLive }) => isLive);
  if (releases.length === 0) return null;
  return (
    <section aria-label="Releases" className="flex flex-col gap-1 border-t pt-3">
      <h3 className="text-[13px] font-medium">Releases</h3>
      <ul className="max-h-44 overflow-y-auto">
        {releases.map(({ releaseId, createdAt, isLive }) => (
          <li key={releaseId} className="flex h-10 items-center justify-between text-[13px] text-muted">
            {TIME.format(createdAt)}
            {isLive ? (
              <Badge icon={Globe} tone="good" title="Live" />
            ) : (
              <Button isDisabled={isDisabled} onPress={() => onRollback(releaseId)}>
                {live && createdAt < live.createdAt ? 'Roll back' : 'Make live'}
              </Button>
            )}
          </li>
        ))}
      </ul>
      {live?.hasServer && (
        <p className="text-[13px] text-muted">
          The site has accounts and data of its own. If the app has an owner, that is whoever signs up first, so do that
          before you share the address.
        </p>
      )}
    </section>
  );
}
