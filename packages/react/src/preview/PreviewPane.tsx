import { ExternalLink, Monitor, RotateCw, ServerCrash, Smartphone, SquareMousePointer } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { VerdictBadge } from '../history/VerdictBadge.js';
import { currentVerdict, isBusy, useIsMobile, useOpenProject, usePrompt, useView } from '../state/project.js';
import { useCommand } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Button, FixButton, IconButton } from '../ui/Button.js';
import { EmptyState } from '../ui/EmptyState.js';
import { type Segment, Segmented } from '../ui/Segmented.js';
import { AppFrame } from './AppFrame.js';
import { DeviceFrame } from './DeviceFrame.js';
import { PickedElement } from './PickedElement.js';
import { RuntimeErrors } from './RuntimeErrors.js';
import { StartingPreview } from './StartingPreview.js';
import { usePicker } from './use-picker.js';

type Device = 'desktop' | 'phone';

export function PreviewPane(): ReactNode {
  const w = useWords();
  const isMobile = useIsMobile();
  const { status, url, failure } = useView((view) => view.preview);
  const verdict = useView(currentVerdict);
  const [device, setDevice] = useState<Device>('desktop');
  const [loads, setLoads] = useState(0);
  const frame = useRef<HTMLIFrameElement>(null);
  const picker = usePicker(frame, url);
  const hasApp = url !== undefined && !failure;
  const settled = useSettledCheckpoint();
  // Expo's hot reloading can miss a change and go on showing the old app, so that one is loaded afresh.
  const frameKey = isMobile ? `${loads}:${settled}` : loads;
  const devices: Segment<Device>[] = [
    { id: 'desktop', label: w.desktop, icon: Monitor, hint: w.desktopHint },
    { id: 'phone', label: w.phone, icon: Smartphone, hint: w.phoneHint },
  ];
  const statuses = {
    none: w.previewNone,
    running: w.previewRunning,
    stopped: w.previewAsleep,
    failed: w.previewDown,
  };

  return (
    <>
      <div className="bl-bar">
        <p aria-live="polite" className="bl-row bl-note bl-grow">
          <span className="bl-dot" data-tone={status === 'running' ? 'good' : status === 'failed' ? 'bad' : 'muted'} />
          <span className="bl-one-line">{picker.isPicking ? w.pickAdvice : statuses[status]}</span>
          {verdict && !picker.isPicking && <VerdictBadge verdict={verdict} />}
        </p>
        {hasApp && picker.canPick && (
          <IconButton
            icon={SquareMousePointer}
            label={w.pick}
            aria-pressed={picker.isPicking}
            onPress={picker.isPicking ? picker.end : picker.begin}
          />
        )}
        {!isMobile && (
          <div className="bl-wide-only">
            <Segmented
              label={w.width}
              segments={devices}
              value={device}
              onChange={setDevice}
              labelClassName="bl-unseen"
            />
          </div>
        )}
        <IconButton icon={RotateCw} label={w.reloadPreview} isDisabled={!hasApp} onPress={() => setLoads(loads + 1)} />
        <IconButton
          icon={ExternalLink}
          label={w.openInNewTab}
          isDisabled={!hasApp}
          onPress={() => open(url, '_blank', 'noopener')}
        />
      </div>
      <div className="bl-column bl-stage">
        {failure ? (
          <FailedPreview {...failure} />
        ) : url ? (
          <DeviceFrame isPhone={isMobile || device === 'phone'}>
            {picker.picked && <PickedElement picked={picker.picked} onEdit={picker.edit} onClose={picker.end} />}
            <AppFrame key={frameKey} ref={frame} url={url} />
          </DeviceFrame>
        ) : (
          <StartingPreview />
        )}
        <RuntimeErrors />
      </div>
    </>
  );
}

/** The latest checkpoint, but for those of a run that is still going. */
function useSettledCheckpoint(): string | undefined {
  const atRest = useView((view) => (isBusy(view) ? undefined : view.checkpointId));
  const [settled, setSettled] = useState(atRest);
  if (atRest && atRest !== settled) setSettled(atRest);
  return settled;
}

function FailedPreview({ message, logTail }: { message: string; logTail: string }): ReactNode {
  const w = useWords();
  const { client, projectId } = useOpenProject();
  const busy = useView(isBusy);
  const prompt = usePrompt();
  const restart = useCommand(() => client.projects.openPreview(projectId));
  const actions = (
    <>
      <FixButton look="primary" isPending={prompt.isPending} onPress={() => prompt.send(w.fixPreviewPrompt)} />
      <Button isPending={restart.isPending} onPress={() => restart.mutate()}>
        {w.restartPreview}
      </Button>
    </>
  );
  return (
    <EmptyState isError icon={ServerCrash} title={w.previewFailed} log={logTail} actions={!busy && actions}>
      {message}
    </EmptyState>
  );
}
