import { useMutation } from '@tanstack/react-query';
import { AppWindow } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { client } from '../data/client.js';
import { isBusy, useProject, useView } from '../project/project.js';
import { Button } from '../ui/Button.js';
import { EmptyState, Spinner } from '../ui/EmptyState.js';

/** Shown until the project's first dev server is up. */
export function StartingPreview(): ReactNode {
  const { projectId } = useProject();
  const isComing = useView((view) => isBusy(view) || view.seq === 0);
  const isInstalling = useView(({ activity }) => activity?.phase === 'installing');
  const start = useMutation({ mutationFn: () => client.projects.openPreview(projectId) });
  const isImported = useView(({ seq, messages }) => seq > 0 && messages.length === 0);
  const { mutate } = start;
  useEffect(() => {
    if (isImported) mutate();
  }, [isImported, mutate]);

  if (!isComing && !start.isPending && !(isImported && !start.isError)) {
    return (
      <EmptyState
        icon={AppWindow}
        title="No preview yet"
        actions={<Button onPress={() => start.mutate()}>Start the preview</Button>}
      >
        The app has not been started.
      </EmptyState>
    );
  }
  return (
    <div className="dotted flex flex-1 flex-col items-center justify-center gap-6 p-6 text-center">
      <div
        aria-hidden
        className="card grid w-56 grid-cols-3 gap-2 p-3 shadow-float *:animate-pulse *:rounded-md *:bg-line"
      >
        <span className="h-2.5" />
        <span className="col-span-3 h-16" />
        <span className="h-10" />
        <span className="h-10" />
        <span className="h-10" />
      </div>
      <div>
        <p className="flex items-center justify-center gap-2 font-medium">
          <Spinner className="text-accent" />
          {isInstalling ? 'Installing the template' : 'Starting your app'}
        </p>
        <p className="mt-1 text-muted">
          {isInstalling ? 'Only the first project of its kind waits for this.' : 'It appears here in a moment.'}
        </p>
      </div>
    </div>
  );
}
