import type { ProjectSnapshot } from '@buildloop/core/client';
import { CodeXml, Database, Eye, History as HistoryIcon, type LucideIcon, MessageCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { DataPane } from '../database/DataPane.js';
import { latestWrites } from '../files/live-files.js';
import { useEdits } from '../files/use-edits.js';
import { Chat, Composer, Files, History, Preview } from '../parts.js';
import type { Place } from '../state/place.js';
import { usePlace, useView } from '../state/project.js';
import { useWords } from '../state/settings.js';
import { useSize } from '../ui/use-size.js';
import { Header } from './Header.js';
import type { Layout } from './options.js';

type TabId = NonNullable<Place['tab']>;

/** From this width, the chat fits beside the app. */
const WIDE_PX = 1_024;

/** Until there is an app to look at, the files being typed are the better show. */
function isWritingFirstVersion(view: ProjectSnapshot): boolean {
  return !view.verdict && view.run?.status === 'running' && latestWrites(view.messages).length > 0;
}

/** The chat beside the app. In a narrow space the chat is one more tab. */
export function Workspace({ layout }: { layout: Layout }): ReactNode {
  const w = useWords();
  const [size, ref] = useSize();
  const isWide = (size?.width ?? innerWidth) >= WIDE_PX;
  const [place, go] = usePlace();
  const followed = useView(isWritingFirstVersion) ? 'code' : 'preview';
  const chosen = place.tab ?? 'chat';
  const tab = isWide && chosen === 'chat' ? followed : chosen;
  const [hasShownCode, setShownCode] = useState(false);
  if (tab === 'code' && !hasShownCode) setShownCode(true);
  const tabs = <ViewTabs withChat={!isWide} withData={layout.features.includes('data')} />;
  const chat = (
    <section aria-label={w.chat} className="bl-column bl-chat-column">
      <Chat suggest={layout.suggest} />
      <Composer />
    </section>
  );

  return (
    <Tabs
      ref={ref}
      selectedKey={tab}
      onSelectionChange={(id) => go({ tab: id as TabId })}
      className="bl-workspace"
      data-wide={isWide || undefined}
    >
      <Header layout={layout}>{isWide && tabs}</Header>
      <div className="bl-workspace-body">
        {isWide && chat}
        <div className="bl-panels">
          {!isWide && (
            <TabPanel id="chat" shouldForceMount className="bl-panel" data-plain>
              {chat}
            </TabPanel>
          )}
          {/* These stay mounted, so the app and the editor keep their state while another tab is shown. */}
          <TabPanel id="preview" shouldForceMount className="bl-panel">
            <Preview />
          </TabPanel>
          <TabPanel id="code" shouldForceMount={hasShownCode} className="bl-panel">
            <Files />
          </TabPanel>
          <TabPanel id="data" className="bl-panel">
            <div className="bl-part">
              <DataPane />
            </div>
          </TabPanel>
          <TabPanel id="history" className="bl-panel">
            <History />
          </TabPanel>
        </div>
      </div>
      {!isWide && tabs}
    </Tabs>
  );
}

function ViewTabs({ withChat, withData }: { withChat: boolean; withData: boolean }): ReactNode {
  const w = useWords();
  const needsUser = useView(
    ({ run, plan, connection }) => run?.status === 'waiting' || plan !== undefined || connection === 'failed',
  );
  const hasErrors = useView(({ preview }) => preview.errors.length > 0 || preview.status === 'failed');
  const hasEdits = useEdits().edits.length > 0;
  return (
    <TabList aria-label={w.views} className="bl-tabs">
      {withChat && <ViewTab id="chat" icon={MessageCircle} label={w.chat} flag={needsUser && w.waitsForYou} />}
      <ViewTab id="preview" icon={Eye} label={w.preview} flag={hasErrors && w.hasErrors} />
      <ViewTab id="code" icon={CodeXml} label={w.code} flag={hasEdits && w.hasUnsavedEdits} />
      {withData && <ViewTab id="data" icon={Database} label={w.data} />}
      <ViewTab id="history" icon={HistoryIcon} label={w.history} />
    </TabList>
  );
}

function ViewTab({
  id,
  icon: Icon,
  label,
  flag,
}: {
  id: TabId;
  icon: LucideIcon;
  label: string;
  flag?: string | false;
}): ReactNode {
  return (
    <Tab id={id} className="bl-tab">
      <span className="bl-flagged">
        <Icon />
        {flag && <span className="bl-dot" data-tone="accent" />}
      </span>
      {label}
      {flag && <span className="bl-unseen">{flag}</span>}
    </Tab>
  );
}
