import { AppWindow, History, LayoutTemplate, Package, PenLine, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import { useIsMobile, usePlace, useView } from '../state/project.js';
import { useWords } from '../state/settings.js';
import { EmptyState, Loading, ReadFailure } from '../ui/EmptyState.js';
import { formatTime } from '../ui/format.js';
import { Thumbnail } from '../ui/Thumbnail.js';
import { useVersions } from './use-versions.js';
import { VerdictBadge } from './VerdictBadge.js';
import { VersionDetail } from './VersionDetail.js';

const ICONS = { created: LayoutTemplate, step: AppWindow, edit: PenLine, revert: Undo2, install: Package };

export function HistoryPane(): ReactNode {
  const w = useWords();
  const isMobile = useIsMobile();
  const [place, go] = usePlace();
  const { versions, error, retry } = useVersions();
  const isEmpty = useView(({ checkpointId, connection }) => !checkpointId && connection === 'live');
  const [current] = versions;
  if (error) return <ReadFailure title={w.historyNotLoaded} error={error} retry={retry} />;
  if (isEmpty) return <EmptyState icon={History} title={w.noVersionsYet} />;
  if (!current) return <Loading label={w.loadingHistory} />;
  const chosen = versions.find(({ number }) => String(number) === place.version) ?? current;

  return (
    <div className="bl-split bl-history">
      <div className="bl-sidebar">
        <div className="bl-bar bl-wide-only">
          <h2>{w.versions}</h2>
        </div>
        <ListBox
          aria-label={w.versions}
          items={versions}
          dependencies={[isMobile, w]}
          selectionMode="single"
          selectionBehavior="replace"
          disallowEmptySelection
          selectedKeys={[chosen.number]}
          onSelectionChange={([number]) => go({ version: String(number) })}
          className="bl-list"
        >
          {({ number, title, reason, verdict, at }) => (
            <ListBoxItem id={number} textValue={title} className="bl-list-item">
              <Thumbnail source={verdict?.thumbnail} icon={ICONS[reason]} isMobile={isMobile} />
              <div className="bl-grow">
                <p className="bl-one-line">{title}</p>
                <p className="bl-details">
                  {w.version(number)}
                  {verdict && <VerdictBadge verdict={verdict} />}
                </p>
                {at && (
                  <time dateTime={new Date(at).toISOString()} className="bl-details">
                    {formatTime(at)}
                  </time>
                )}
              </div>
            </ListBoxItem>
          )}
        </ListBox>
      </div>
      <VersionDetail key={chosen.checkpointId} version={chosen} versions={versions} />
    </div>
  );
}
