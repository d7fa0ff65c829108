import { DatabaseZap, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useOpenProject, usePlace, useView } from '../state/project.js';
import { useCommand, useRead } from '../state/requests.js';
import { useSettings } from '../state/settings.js';
import { Button } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Loading, ReadFailure } from '../ui/EmptyState.js';
import { formatList } from '../ui/format.js';
import { Notice } from '../ui/Notice.js';
import { Diffs } from './Diff.js';
import type { Version } from './versions.js';

/** Shows what a restore will change, and then makes it. */
export function RestoreDialog({
  version: { number, checkpointId },
  onClose,
}: {
  version: Version;
  onClose(): void;
}): ReactNode {
  const {
    words: w,
    shared: { toaster },
  } = useSettings();
  const { client, projectId } = useOpenProject();
  const [, go] = usePlace();
  const present = useView((view) => view.checkpointId) ?? '';
  const [withData, setWithData] = useState(false);
  const {
    data: preview,
    error,
    refetch,
  } = useRead({
    queryKey: [projectId, 'revert', present, checkpointId],
    queryFn: () => client.checkpoints.previewRevert(projectId, checkpointId),
    gcTime: 0,
  });
  const undo = useCommand((left: string) => client.checkpoints.revert(projectId, left, { data: withData }));
  const restore = useCommand(async (left: string) => {
    await client.checkpoints.revert(projectId, checkpointId, { data: withData });
    const action = { label: w.undo, run: () => undo.mutate(left) };
    toaster.show({ text: w.restored(number), action });
    go({ version: undefined });
    onClose();
  });

  function body(): ReactNode {
    if (error) return <ReadFailure title={w.notCompared} error={error} retry={refetch} />;
    if (!preview) return <Loading label={w.comparing} />;
    const { changes, discarded, kept, schemaAhead } = preview;
    return (
      <>
        <p data-tone="muted">
          {w.restoreChanges(changes.length)} {kept.length > 0 && w.restoreKeeps(formatList(kept))}
        </p>
        {discarded.length > 0 && (
          <Notice icon={TriangleAlert} tone="warn" title={w.restoreDiscards(formatList(discarded))} />
        )}
        {schemaAhead.length > 0 && (
          <Notice icon={DatabaseZap} tone="warn" title={w.schemaAhead}>
            <label className="bl-row">
              <input type="checkbox" checked={withData} onChange={({ target }) => setWithData(target.checked)} />
              {w.restoreData}
            </label>
          </Notice>
        )}
        <div className="bl-scroller">
          <Diffs diffs={changes} from={present} to={checkpointId} />
        </div>
      </>
    );
  }

  return (
    <Dialog isOpen isWide title={w.restoreTitle(number)} onOpenChange={onClose}>
      {body()}
      <div className="bl-actions">
        <Button slot="close">{w.cancel}</Button>
        <Button
          look="primary"
          isDisabled={!preview}
          isPending={restore.isPending}
          onPress={() => restore.mutate(present)}
        >
          {w.restore}
        </Button>
      </div>
    </Dialog>
  );
}
