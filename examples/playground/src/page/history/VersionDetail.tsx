import { useMutation, useQuery } from '@tanstack/react-query';
import { LayoutTemplate, ShieldCheck, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { toast } from 'sonner';
import { client, messageOf } from '../data/client.js';
import { plural } from '../data/format.js';
import { isBusy, useProject, useView } from '../project/project.js';
import { usePlace } from '../project/use-place.js';
import { Button } from '../ui/Button.js';
import { EmptyState, Loading } from '../ui/EmptyState.js';
import { Diff } from './Diff.js';
import { Findings } from './Findings.js';
import type { TitledVersion } from './use-versions.js';

/** More would make a long page, and a slow one. */
const OPEN_AT_FIRST = 3;

export function VersionDetail({ version, isCurrent }: { version: TitledVersion; isCurrent: boolean }): ReactNode {
  const { projectId } = useProject();
  const { number, title, checkpointId, from, paths, verdict } = version;
  const [, go] = usePlace();
  const busy = useView(isBusy);
  const restore = useMutation({
    mutationFn: () => client.checkpoints.revert(projectId, checkpointId),
    onSuccess({ discarded, schemaAhead = [] }) {
      if (schemaAhead.length > 0) offerDataToo(projectId, checkpointId);
      const description =
        discarded.length > 0 &&
        `That deleted or changed ${discarded.slice(0, 5).join(', ')}${discarded.length > 5 ? ' and more' : ''}.`;
      toast.success(`Restored version ${number}. The later ones are still here.`, { description });
      go({ version: undefined });
    },
  });
  const check = useMutation({ mutationFn: () => client.projects.check(projectId) });

  return (
    <section aria-label={`Version ${number}`} className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex h-11 shrink-0 items-center gap-3 border-b pr-1.5 pl-3.5 text-[13px]">
        <h2 className="mr-auto truncate font-medium">{title}</h2>
        {isCurrent ? (
          <>
            <p className="shrink-0 text-muted">Current version</p>
            <Button isDisabled={busy} isPending={check.isPending} onPress={() => check.mutate()}>
              <ShieldCheck />
              {check.isPending ? 'Checking' : 'Check now'}
            </Button>
          </>
        ) : (
          <Button isDisabled={busy} isPending={restore.isPending} onPress={() => restore.mutate()}>
            <Undo2 />
            {busy ? 'Restore after this run' : 'Restore this version'}
          </Button>
        )}
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto p-3">
        {verdict && <Findings verdict={verdict} />}
        {from ? (
          <Changes from={from} to={checkpointId} />
        ) : (
          <EmptyState icon={LayoutTemplate} title="Where it began">
            The project started from a template of {plural(paths.length, 'file')}.
          </EmptyState>
        )}
      </div>
    </section>
  );
}

function offerDataToo(projectId: string, checkpointId: string): void {
  const revert = (): unknown =>
    toast.promise(client.checkpoints.revert(projectId, checkpointId, { data: true }), {
      loading: 'Restoring the data',
      success: 'The data is back as it was with that version.',
      error: messageOf,
    });
  toast('The data was kept as it is', {
    description: 'Its tables have changed since that version, so the app may not fit them.',
    action: { label: 'Restore it too', onClick: revert },
    duration: Number.POSITIVE_INFINITY,
    closeButton: true,
  });
}

function Changes({ from, to }: { from: string; to: string }): ReactNode {
  const { projectId } = useProject();
  const { data: diffs, error } = useQuery({
    queryKey: [projectId, 'diff', from, to],
    queryFn: () => client.checkpoints.diff(projectId, { from, to }),
    staleTime: Number.POSITIVE_INFINITY,
  });
  if (error)
    return (
      <p role="alert" className="p-6 text-center text-bad">
        {messageOf(error)}
      </p>
    );
  if (!diffs) return <Loading label="Comparing" />;
  if (diffs.length === 0)
    return <p className="p-6 text-center text-muted">Its files are the same as in the version before.</p>;
  return diffs.map((diff) => <Diff key={diff.path} {...diff} startsOpen={diffs.length <= OPEN_AT_FIRST} />);
}
