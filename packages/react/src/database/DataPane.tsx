import type { DataEnv } from '@buildloop/core/client';
import { Database, Download, Eye, Globe, Mail, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import { useReleases } from '../publish/Releases.js';
import { useIsMobile, useOpenProject, usePlace } from '../state/project.js';
import { hasCode, useCommand } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { IconButton } from '../ui/Button.js';
import { EmptyState, Loading, ReadFailure } from '../ui/EmptyState.js';
import { type Segment, Segmented } from '../ui/Segmented.js';
import { saveFile } from '../ui/save-file.js';
import { useTables } from './queries.js';
import { TableView } from './TableView.js';

export function DataPane(): ReactNode {
  const w = useWords();
  const [{ env = 'preview' }, go] = usePlace();
  const hasLiveData = useReleases().some(({ hasServer }) => hasServer);
  const envs: Segment<DataEnv>[] = [
    { id: 'preview', label: w.preview, icon: Eye, hint: w.previewDataHint },
    { id: 'live', label: w.live, icon: Globe, hint: w.liveDataHint },
  ];
  return (
    <>
      {hasLiveData && (
        <div className="bl-bar">
          <Segmented
            label={w.database}
            segments={envs}
            value={env}
            onChange={(id) => go({ env: id === 'live' ? id : undefined })}
          />
        </div>
      )}
      <Tables key={env} />
    </>
  );
}

function Tables(): ReactNode {
  const w = useWords();
  const { client, projectId } = useOpenProject();
  const isMobile = useIsMobile();
  const [place, go] = usePlace();
  const { tables, error, retry } = useTables();
  const download = useCommand(async () =>
    saveFile('data.sql', await client.projects.data.export(projectId, { env: place.env })),
  );
  if (hasCode(error, 'not_found')) {
    return (
      <EmptyState icon={Database} title={w.noDatabase}>
        {isMobile ? w.noDatabaseOnPhone : w.noDatabaseDetail}
      </EmptyState>
    );
  }
  if (error) return <ReadFailure title={w.dataNotLoaded} error={error} retry={retry} />;
  const chosen = [place.table, 'users'].map((wanted) => tables?.find(({ name }) => name === wanted)).find(Boolean);
  const shown = chosen ?? tables?.[0];
  if (!shown) return <Loading label={w.openingDatabase} />;

  return (
    <div className="bl-split">
      <div className="bl-sidebar">
        <div className="bl-bar">
          <h2>{w.tables}</h2>
          <IconButton
            icon={Download}
            label={w.downloadSql}
            isPending={download.isPending}
            onPress={() => download.mutate()}
          />
        </div>
        <ListBox
          aria-label={w.tables}
          items={tables}
          selectionMode="single"
          selectionBehavior="replace"
          disallowEmptySelection
          selectedKeys={[shown.name]}
          onSelectionChange={([name]) => go({ table: String(name) })}
          className="bl-list"
        >
          {({ name, count }) => (
            <ListBoxItem id={name} textValue={name} className="bl-list-item">
              {name === 'outbox' ? <Mail data-tone="muted" /> : <Table2 data-tone="muted" />}
              <span className="bl-grow bl-one-line">{name}</span>
              <span className="bl-details">{count}</span>
            </ListBoxItem>
          )}
        </ListBox>
      </div>
      <TableView key={shown.name} table={shown} />
    </div>
  );
}
