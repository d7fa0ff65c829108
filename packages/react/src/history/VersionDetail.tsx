import { LayoutTemplate, ShieldCheck, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isBusy, useOpenProject, useView } from '../state/project.js';
import { useCommand, useRead } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Button } from '../ui/Button.js';
import { EmptyState, Loading, ReadFailure } from '../ui/EmptyState.js';
import { Diffs } from './Diff.js';
import { Findings } from './Findings.js';
import { RestoreDialog } from './RestoreDialog.js';
import type { TitledVersion } from './use-versions.js';

/** `versions` are all of them, newest first. */
export function VersionDetail({ version, versions }: { version: TitledVersion; versions: TitledVersion[] }): ReactNode {
  const w = useWords();
  const { client, projectId } = useOpenProject();
  const { number, title, paths, verdict } = version;
  const busy = useView(isBusy);
  const check = useCommand(() => client.projects.check(projectId));
  const numbered = (wanted: number): TitledVersion | undefined => versions.find((other) => other.number === wanted);
  const previous = numbered(number - 1);
  const [compared, setCompared] = useState(number - 1);
  const [restoring, setRestoring] = useState<TitledVersion>();
  const other = numbered(compared);

  return (
    <section aria-label={w.version(number)} className="bl-column">
      <div className="bl-bar">
        <h2>{title}</h2>
        {version === versions[0] ? (
          <>
            {previous && (
              <Button isDisabled={busy} onPress={() => setRestoring(previous)}>
                <Undo2 />
                {w.undo}
              </Button>
            )}
            <Button isDisabled={busy} isPending={check.isPending} onPress={() => check.mutate()}>
              <ShieldCheck />
              {check.isPending ? w.checking : w.checkNow}
            </Button>
          </>
        ) : (
          <Button isDisabled={busy} onPress={() => setRestoring(version)}>
            <Undo2 />
            {busy ? w.restoreLater : w.restoreVersion}
          </Button>
        )}
      </div>
      <div className="bl-scroller">
        {verdict && <Findings verdict={verdict} />}
        {versions.length > 1 && (
          <label className="bl-row bl-note">
            {w.compareWith}
            <select className="bl-input" value={compared} onChange={({ target }) => setCompared(Number(target.value))}>
              {!previous && <option value={0} />}
              {versions.map(
                (each) =>
                  each !== version && (
                    <option key={each.number} value={each.number}>
                      {each.number}. {each.title.slice(0, 60)}
                    </option>
                  ),
              )}
            </select>
          </label>
        )}
        {other ? (
          <Changes
            key={compared}
            from={(compared < number ? other : version).checkpointId}
            to={(compared < number ? version : other).checkpointId}
          />
        ) : (
          <EmptyState icon={LayoutTemplate} title={w.firstVersion}>
            {w.firstVersionDetail(paths.length)}
          </EmptyState>
        )}
      </div>
      {restoring && <RestoreDialog version={restoring} onClose={() => setRestoring(undefined)} />}
    </section>
  );
}

/** From the older version to the newer. */
function Changes({ from, to }: { from: string; to: string }): ReactNode {
  const w = useWords();
  const { client, projectId } = useOpenProject();
  const {
    data: diffs,
    error,
    refetch,
  } = useRead({
    queryKey: [projectId, 'diff', from, to],
    queryFn: () => client.checkpoints.diff(projectId, { from, to }),
    staleTime: Number.POSITIVE_INFINITY,
  });
  if (error) return <ReadFailure title={w.notCompared} error={error} retry={refetch} />;
  if (!diffs) return <Loading label={w.comparing} />;
  if (diffs.length === 0) return <p className="bl-loading">{w.sameFiles}</p>;
  return <Diffs diffs={diffs} from={from} to={to} />;
}
