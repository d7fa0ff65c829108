import { AppWindow, FileWarning, LayoutTemplate, Package, PenLine, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import { messageOf } from '../data/client.js';
import { useProject } from '../project/project.js';
import { usePlace } from '../project/use-place.js';
import { Button } from '../ui/Button.js';
import { EmptyState, Loading } from '../ui/EmptyState.js';
import { Thumbnail } from '../ui/Thumbnail.js';
import { useVersions } from './use-versions.js';
import { VerdictBadge } from './VerdictBadge.js';
import { VersionDetail } from './VersionDetail.js';

const ICONS = { created: LayoutTemplate, step: AppWindow, edit: PenLine, revert: Undo2, install: Package };

export function HistoryPane(): ReactNode {
  const { isMobile } = useProject();
  const [place, go] = usePlace();
  const { data: versions = [], error, refetch } = useVersions();
  const [current] = versions;
  if (error) {
    return (
      <EmptyState
        isError
        icon={FileWarning}
        title="The history could not be loaded"
        actions={<Button onPress={() => refetch()}>Try again</Button>}
      >
        {messageOf(error)}
      </EmptyState>
    );
  }
  if (!current) return <Loading label="Waiting for the first version" />;
  const chosen = versions.find(({ number }) => String(number) === place.version) ?? current;

  return (
    <div className="flex min-h-0 flex-1 max-md:flex-col">
      <div className="flex shrink-0 flex-col max-md:max-h-[36%] max-md:border-b md:w-76 md:border-r">
        <h2 className="flex h-11 shrink-0 items-center border-b px-3.5 text-[13px] font-medium max-md:sr-only">
          Versions
        </h2>
        <ListBox
          aria-label="Versions"
          items={versions}
          selectionMode="single"
          selectionBehavior="replace"
          disallowEmptySelection
          selectedKeys={[chosen.number]}
          onSelectionChange={([number]) => go({ version: String(number) })}
          className="relative space-y-0.5 overflow-y-auto p-1.5"
        >
          {({ number, title, reason, verdict }) => (
            <ListBoxItem
              id={number}
              textValue={title}
              className="flex cursor-pointer items-center gap-3 rounded-lg p-1.5 -outline-offset-2 hover:bg-wash aria-selected:bg-ink/8"
            >
              <Thumbnail
                source={verdict?.thumbnail}
                icon={ICONS[reason]}
                isMobile={isMobile}
                className="w-20 rounded-md"
              />
              <div className="min-w-0">
                <p className="truncate text-[13px] font-medium">{title}</p>
                <p className="mt-0.5 flex items-center gap-2 text-xs text-muted">
                  Version {number}
                  {verdict && <VerdictBadge verdict={verdict} />}
                </p>
              </div>
            </ListBoxItem>
          )}
        </ListBox>
      </div>
      <VersionDetail key={chosen.checkpointId} version={chosen} isCurrent={chosen === current} />
    </div>
  );
}
