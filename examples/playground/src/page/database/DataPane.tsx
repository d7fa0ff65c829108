import type { DataEnv } from '@buildloop/core/client';
import { useMutation } from '@tanstack/react-query';
import { Database, DatabaseZap, Download, Eye, Globe, Mail, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ListBox, ListBoxItem } from 'react-aria-components';
import { client, hasCode, messageOf } from '../data/client.js';
import { useProject } from '../project/project.js';
import { usePlace } from '../project/use-place.js';
import { useReleases } from '../publish/use-releases.js';
import { IconButton } from '../ui/Button.js';
import { EmptyState, Loading } from '../ui/EmptyState.js';
import { type Segment, Segmented } from '../ui/Segmented.js';
import { saveFile } from '../ui/save-file.js';
import { useTables } from './queries.js';
import { TableView } from './TableView.js';

const ENVS: Segment<DataEnv>[] = [
  { id: 'preview', label: 'Preview', icon: Eye, hint: 'The data of the app as you build it' },
  { id: 'live', label: 'Live', icon: Globe, hint: 'The data of the published site' },
];

export function DataPane(): ReactNode {
  const [{ env = 'preview' }, go] = usePlace();
  const hasLiveData = useReleases().some(({ hasServer }) => hasServer);
  return (
    <>
      {hasLiveData && (
        <div className="flex shrink-0 border-b p-1.5">
          <Segmented
            label="Database"
            segments={ENVS}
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
  const { projectId, isMobile } = useProject();
  const [place, go] = usePlace();
  const { tables, error } = useTables();
  const download = useMutation({
    mutationFn: () => client.projects.data.export(projectId, { env: place.env }),
    onSuccess: (bytes) => saveFile('data.sql', bytes),
  });
  if (hasCode(error, 'not_found')) {
    return (
      <EmptyState icon={Database} title="This app has no database">
        {isMobile
          ? 'A phone app keeps its data on the device.'
          : 'Its data stays in the browser. Ask for accounts, or for something that people share, and it gets one.'}
      </EmptyState>
    );
  }
  if (error) {
    return (
      <EmptyState isError icon={DatabaseZap} title="The data could not be loaded">
        {messageOf(error)}
      </EmptyState>
    );
  }
  const chosen = [place.table, 'users'].map((wanted) => tables?.find(({ name }) => name === wanted)).find(Boolean);
  const shown = chosen ?? tables?.[0];
  if (!shown) return <Loading label="Opening the database" />;

  return (
    <div className="flex min-h-0 flex-1 max-md:flex-col">
      <div className="flex shrink-0 flex-col max-md:max-h-[36%] max-md:border-b md:w-56 md:border-r">
        <div className="flex h-11 shrink-0 items-center justify-between border-b pr-1.5 pl-3.5">
          <h2 className="text-[13px] font-medium">Tables</h2>
          <IconButton
            icon={Download}
            label="Download as SQL"
            isPending={download.isPending}
            onPress={() => download.mutate()}
          />
        </div>
        <ListBox
          aria-label="Tables"
          items={tables}
          selectionMode="single"
          selectionBehavior="replace"
          disallowEmptySelection
          selectedKeys={[shown.name]}
          onSelectionChange={([name]) => go({ table: String(name) })}
          className="relative space-y-0.5 overflow-y-auto p-1.5"
        >
          {({ name, count }) => (
            <ListBoxItem
              id={name}
              textValue={name}
              className="flex cursor-pointer items-center gap-2 rounded-lg px-2 py-1.5 text-[13px] -outline-offset-2 hover:bg-wash aria-selected:bg-ink/8"
            >
              {name === 'outbox' ? <Mail className="text-muted" /> : <Table2 className="text-muted" />}
              <span className="mr-auto truncate font-medium">{name}</span>
              <span className="text-xs text-muted tabular-nums">{count}</span>
            </ListBoxItem>
          )}
        </ListBox>
      </div>
      <TableView key={shown.name} table={shown} />
    </div>
  );
}
