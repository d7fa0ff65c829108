import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { ExternalLink, Monitor, RotateCw, ServerCrash, Smartphone, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { client } from '../data/client.js';
import { VerdictBadge } from '../history/VerdictBadge.js';
import { currentVerdict, isBusy, useProject, useView } from '../project/project.js';
import { usePrompt } from '../project/use-prompt.js';
import { Button, IconButton } from '../ui/Button.js';
import { EmptyState } from '../ui/EmptyState.js';
import { type Segment, Segmented } from '../ui/Segmented.js';
import { AppFrame } from './AppFrame.js';
import { DeviceFrame } from './DeviceFrame.js';
import { RuntimeErrors } from './RuntimeErrors.js';
import { StartingPreview } from './StartingPreview.js';
import { useSettledCheckpoint } from './use-settled-checkpoint.js';

const DEVICES: Segment<'desktop' | 'phone'>[] = [
  { id: 'desktop', label: 'Desktop', icon: Monitor, hint: 'Full width' },
  { id: 'phone', label: 'Phone', icon: Smartphone, hint: 'As on a phone' },
];
const STATUS = { none: 'Starting', running: 'Running', stopped: 'Asleep', failed: 'Not running' };

export function PreviewPane(): ReactNode {
  const { isMobile } = useProject();
  const { status, url, failure } = useView((view) => view.preview);
  const verdict = useView(currentVerdict);
  const [device, setDevice] = useState<'desktop' | 'phone'>(isMobile ? 'phone' : 'desktop');
  const [loads, setLoads] = useState(0);
  const hasApp = url !== undefined && !failure;
  const settled = useSettledCheckpoint();
  // Expo's hot reloading can miss a change and go on showing the old app, so that one is loaded afresh.
  const frameKey = isMobile ? `${loads}:${settled}` : loads;

  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-1 border-b pr-1.5 pl-3.5">
        <p className="mr-auto flex items-center gap-2 text-[13px] text-muted">
          <span
            className={clsx(
              'size-2 rounded-full',
              status === 'running' ? 'bg-good' : status === 'failed' ? 'bg-bad' : 'bg-muted/50',
            )}
          />
          {STATUS[status]}
          {verdict && <VerdictBadge verdict={verdict} />}
        </p>
        {!isMobile && (
          <div className="mr-1 max-sm:hidden">
            <Segmented label="Width" segments={DEVICES} value={device} onChange={setDevice} labelClassName="sr-only" />
          </div>
        )}
        <IconButton
          icon={RotateCw}
          label="Reload the preview"
          isDisabled={!hasApp}
          onPress={() => setLoads(loads + 1)}
        />
        <IconButton
          icon={ExternalLink}
          label="Open in a new tab"
          isDisabled={!hasApp}
          onPress={() => open(url, '_blank', 'noopener')}
        />
      </div>
      <div className="relative flex min-h-0 flex-1 flex-col">
        {failure ? (
          <FailedPreview {...failure} />
        ) : url ? (
          <DeviceFrame isPhone={device === 'phone'}>
            <AppFrame key={frameKey} url={url} />
          </DeviceFrame>
        ) : (
          <StartingPreview />
        )}
        <RuntimeErrors />
      </div>
    </>
  );
}

function FailedPreview({ message, logTail }: { message: string; logTail: string }): ReactNode {
  const { projectId } = useProject();
  const busy = useView(isBusy);
  const prompt = usePrompt();
  const restart = useMutation({ mutationFn: () => client.projects.openPreview(projectId) });
  const actions = (
    <>
      <Button
        look="primary"
        isPending={prompt.isPending}
        onPress={() => prompt.send('The preview does not start. Find the cause and fix it.')}
      >
        <Wrench />
        Fix this
      </Button>
      <Button isPending={restart.isPending} onPress={() => restart.mutate()}>
        Start it again
      </Button>
    </>
  );
  return (
    <EmptyState isError icon={ServerCrash} title="The preview could not start" log={logTail} actions={!busy && actions}>
      {message}
    </EmptyState>
  );
}
