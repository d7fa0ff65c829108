import type { Published, PublishOptions } from '@buildloop/core/client';
import { useMutation } from '@tanstack/react-query';
import { Rocket } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { client } from '../data/client.js';
import { useProject, useView } from '../project/project.js';
import { Button } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Spinner } from '../ui/EmptyState.js';
import { Outcome } from './Outcome.js';
import { PublishForm } from './PublishForm.js';
import { Releases } from './Releases.js';
import { ServerLog } from './ServerLog.js';

type Change = { publish: PublishOptions } | { rollback: string } | 'unpublish';

/** It holds the command that is under way, so its dialog can be closed meanwhile. */
export function PublishButton(): ReactNode {
  const { projectId } = useProject();
  const { releases } = client;
  const isBehind = useView(({ site, checkpointId }) => site?.live && site.live.checkpointId !== checkpointId);
  const [isOpen, setOpen] = useState(false);
  const { mutate, data, variables, isPending, reset } = useMutation({
    // The dialog shows a failure, where the user can act on it.
    mutationFn(change: Change): Promise<Published | Error | undefined> {
      if (change === 'unpublish') return releases.unpublish(projectId).then(() => undefined);
      const sent =
        'publish' in change
          ? releases.publish(projectId, change.publish)
          : releases.rollback(projectId, change.rollback);
      return sent.catch((error: Error) => error);
    },
    onSuccess: () => setOpen(true),
  });
  const asked = typeof variables === 'object' && 'publish' in variables ? variables.publish : undefined;
  const onFix = (): void => {
    setOpen(false);
    reset();
  };

  return (
    <>
      <Button look="primary" className="relative max-sm:w-8 max-sm:px-0" onPress={() => setOpen(true)}>
        {isPending ? <Spinner /> : <Rocket />}
        <span className="max-sm:sr-only">Publish</span>
        {isBehind && (
          <span aria-hidden className="absolute -top-1 -right-1 size-2.5 rounded-full bg-accent ring-2 ring-canvas" />
        )}
      </Button>
      <Dialog title="Publish" isOpen={isOpen} onOpenChange={setOpen}>
        <PublishForm
          initialSlug={asked?.slug}
          pending={isPending && (asked ? 'publish' : 'other')}
          onPublish={(publish) => mutate({ publish })}
          onUnpublish={() => mutate('unpublish')}
        />
        {data && (
          <Outcome
            outcome={data}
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
