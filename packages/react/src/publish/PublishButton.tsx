import type { Published, PublishOptions } from '@buildloop/core/client';
import { Rocket } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useOpenProject, useView } from '../state/project.js';
import { useCommand } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Button } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Spinner } from '../ui/EmptyState.js';
import { Failure, Remarks } from './Outcome.js';
import { PublishForm } from './PublishForm.js';
import { Releases } from './Releases.js';
import { ServerLog } from './ServerLog.js';

type Change = { publish: PublishOptions } | { rollback: string } | 'unpublish';

/** It holds the command that is under way, so its dialog can be closed meanwhile. */
export function PublishButton({ sitesUrl }: { sitesUrl?: string }): ReactNode {
  const w = useWords();
  const {
    client: { releases },
    projectId,
  } = useOpenProject();
  const isBehind = useView(({ site, checkpointId }) => site?.live && site.live.checkpointId !== checkpointId);
  const [isOpen, setOpen] = useState(false);
  const show = (): void => setOpen(true);
  const { mutate, data, error, variables, isPending, reset } = useCommand(
    (change: Change): Promise<Published | undefined> => {
      if (change === 'unpublish') return releases.unpublish(projectId).then(() => undefined);
      return 'publish' in change
        ? releases.publish(projectId, change.publish)
        : releases.rollback(projectId, change.rollback);
    },
    { showsOwnError: true, onSuccess: show, onError: show },
  );
  const asked = typeof variables === 'object' && 'publish' in variables ? variables.publish : undefined;
  const onFix = (): void => {
    setOpen(false);
    reset();
  };

  return (
    <>
      <Button look="primary" className="bl-publish bl-flagged" onPress={show}>
        {isPending ? <Spinner /> : <Rocket />}
        <span>{w.publish}</span>
        {isBehind && <i aria-hidden className="bl-dot" data-tone="accent" />}
      </Button>
      <Dialog title={w.publish} isOpen={isOpen} onOpenChange={setOpen}>
        <PublishForm
          initialSlug={asked?.slug}
          suffix={sitesUrl?.split('*')[1]}
          pending={isPending && (asked ? 'publish' : 'other')}
          onPublish={(publish) => mutate({ publish })}
          onUnpublish={() => mutate('unpublish')}
        />
        {data && <Remarks {...data} />}
        {error && (
          <Failure
            error={error}
            onFix={onFix}
            onAllowLoss={() => mutate({ publish: { ...asked, allowDataLoss: true } })}
          />
        )}
        <Releases isDisabled={isPending} onRollback={(rollback) => mutate({ rollback })} />
        <ServerLog onFix={onFix} />
      </Dialog>
    </>
  );
}
