import type { ProjectSnapshot } from '@buildloop/core/client';
import clsx from 'clsx';
import { lazy, type ReactNode, Suspense } from 'react';
import { TabPanel, Tabs } from 'react-aria-components';
import { Chat } from '../chat/Chat.js';
import { latestWrites } from '../code/live-files.js';
import { DataPane } from '../database/DataPane.js';
import { HistoryPane } from '../history/HistoryPane.js';
import { PreviewPane } from '../preview/PreviewPane.js';
import { Loading } from '../ui/EmptyState.js';
import { useIsWide } from '../ui/use-media-query.js';
import { ConnectionBanner } from './ConnectionBanner.js';
import { Header } from './Header.js';
import { useView } from './project.js';
import { type TabId, usePlace } from './use-place.js';
import { WorkspaceTabs } from './WorkspaceTabs.js';

// CodeMirror is as large as all the rest.
const CodePane = lazy(async () => ({ default: (await import('../code/CodePane.js')).CodePane }));

const PANEL = 'flex min-h-0 min-w-0 flex-1 flex-col overflow-hidden -outline-offset-2 data-inert:hidden';

/** Until there is an app to look at, the files being typed are the better show. */
function isWritingFirstVersion(view: ProjectSnapshot): boolean {
  return !view.verdict && view.run?.status === 'running' && latestWrites(view.messages).length > 0;
}

/** The chat beside the app. On a narrow screen the chat is one more tab. */
export function Workspace(): ReactNode {
  const isWide = useIsWide();
  const [place, go] = usePlace();
  const followed = useView(isWritingFirstVersion) ? 'code' : 'preview';
  const chosen = place.tab ?? 'chat';
  const tab = isWide && chosen === 'chat' ? followed : chosen;
  const pane = clsx(PANEL, 'border-t bg-surface lg:card');

  return (
    <Tabs
      selectedKey={tab}
      onSelectionChange={(id) => go({ tab: id as TabId })}
      className="flex min-h-0 flex-1 flex-col [--chat:clamp(24rem,30vw,30rem)]"
    >
      <Header>{isWide && <WorkspaceTabs />}</Header>
      <ConnectionBanner />
      <main className="flex min-h-0 flex-1 lg:pr-2 lg:pb-2">
        {isWide ? (
          <div className="flex w-(--chat) shrink-0 flex-col">
            <Chat />
          </div>
        ) : (
          <TabPanel id="chat" className={PANEL}>
            <Chat />
          </TabPanel>
        )}
        {/* It stays mounted, so the app keeps its state while another tab is shown. */}
        <TabPanel id="preview" shouldForceMount className={pane}>
          <PreviewPane />
        </TabPanel>
        <TabPanel id="code" className={pane}>
          <Suspense fallback={<Loading label="Opening the editor" />}>
            <CodePane />
          </Suspense>
        </TabPanel>
        <TabPanel id="data" className={pane}>
          <DataPane />
        </TabPanel>
        <TabPanel id="history" className={pane}>
          <HistoryPane />
        </TabPanel>
      </main>
      {!isWide && <WorkspaceTabs withChat />}
    </Tabs>
  );
}
