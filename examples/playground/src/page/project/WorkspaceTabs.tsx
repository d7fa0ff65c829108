import { CodeXml, Database, Eye, History, type LucideIcon, MessageCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import { Tab, TabList } from 'react-aria-components';
import { useEdits } from '../code/use-edits.js';
import { useView } from './project.js';
import type { TabId } from './use-place.js';

export function WorkspaceTabs({ withChat }: { withChat?: boolean }): ReactNode {
  const isWaiting = useView(({ run, plan }) => run?.status === 'waiting' || plan !== undefined);
  const hasErrors = useView(({ preview }) => preview.errors.length > 0 || preview.status === 'failed');
  const hasEdits = useEdits().edits.length > 0;
  return (
    <TabList aria-label="Views" className="flex max-lg:border-t max-lg:p-1 lg:rounded-[10px] lg:bg-wash lg:p-0.5">
      {withChat && <ViewTab id="chat" icon={MessageCircle} label="Chat" flag={isWaiting && 'waits for you'} />}
      <ViewTab id="preview" icon={Eye} label="Preview" flag={hasErrors && 'has errors'} />
      <ViewTab id="code" icon={CodeXml} label="Code" flag={hasEdits && 'has unsaved edits'} />
      <ViewTab id="data" icon={Database} label="Data" />
      <ViewTab id="history" icon={History} label="History" />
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
    <Tab
      id={id}
      className="flex cursor-pointer items-center justify-center rounded-lg font-medium text-muted hover:text-ink aria-selected:text-ink max-lg:h-12 max-lg:flex-1 max-lg:flex-col max-lg:gap-0.5 max-lg:text-xs max-lg:aria-selected:bg-wash lg:h-7.5 lg:gap-1.5 lg:px-3 lg:text-[13px] lg:aria-selected:bg-raised lg:aria-selected:shadow-card"
    >
      <span className="relative">
        <Icon />
        {flag && <span className="absolute -top-0.5 -right-1 size-1.5 rounded-full bg-accent" />}
      </span>
      {label}
      {flag && <span className="sr-only">{flag}</span>}
    </Tab>
  );
}
