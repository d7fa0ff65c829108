import { AppWindow } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { isBusy, useOpenProject, useProjectRecord, useView } from '../state/project.js';
import { hasCode, useCommand } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Button } from '../ui/Button.js';
import { EmptyState, ReadFailure, Spinner } from '../ui/EmptyState.js';

/** Shown until the project's first dev server is up. */
export function StartingPreview(): ReactNode {
  const w = useWords();
  const { client, projectId } = useOpenProject();
  const { data: project, error, refetch } = useProjectRecord();
  const isAbsent = hasCode(error, 'not_found');
  const isComing = useView((view) => isBusy(view) || view.seq < (project?.seq ?? Number.POSITIVE_INFINITY));
  const isInstalling = useView(({ activity }) => activity?.phase === 'installing');
  const isImported = useView(({ messages }) => !isComing && messages.length === 0);
  const { mutate: start, isPending, isError } = useCommand(() => client.projects.openPreview(projectId));
  useEffect(() => {
    if (isImported) start();
  }, [isImported, start]);

  if (error && !isAbsent) return <ReadFailure title={w.projectNotOpened} error={error} retry={refetch} />;
  if (isAbsent || !(isComing || isPending || (isImported && !isError))) {
    const action = !isAbsent && <Button onPress={() => start()}>{w.startPreview}</Button>;
    return (
      <EmptyState icon={AppWindow} title={w.noPreviewYet} actions={action}>
        {isAbsent ? w.describeFirst : w.notStarted}
      </EmptyState>
    );
  }
  return (
    <div className="bl-starting bl-dotted">
      <div aria-hidden className="bl-card">
        <span />
        <span />
        <span />
        <span />
        <span />
      </div>
      <p className="bl-row">
        <Spinner />
        <b>{isInstalling ? w.installing : w.startingApp}</b>
      </p>
      <p data-tone="muted">{isInstalling ? w.installingDetail : w.startingAppDetail}</p>
    </div>
  );
}
