import type { Mode } from '@buildloop/core/client';
import { ArrowUp, Globe, Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Starter } from '../builder/options.js';
import { MessageBox } from '../composer/MessageBox.js';
import { type Outgoing, useDraft } from '../composer/use-draft.js';
import { useSendDraft } from '../composer/use-send-draft.js';
import { useCommand } from '../state/requests.js';
import { useSettings } from '../state/settings.js';
import { useStored } from '../state/stored.js';
import { IconButton } from '../ui/Button.js';
import { type Segment, Segmented } from '../ui/Segmented.js';
import { SuggestionChip } from '../ui/SuggestionChip.js';
import { newProjectId } from './project-id.js';

type AppType = NonNullable<Starter['type']>;

interface Props {
  prefix: string;
  starters: readonly Starter[];
  offersMobile: boolean;
  onCreated(projectId: string): void;
}

export function NewProject({ prefix, starters, offersMobile, onCreated }: Props): ReactNode {
  const { words: w, client } = useSettings();
  // With the prefix, the next user of this browser is not shown it.
  const draft = useDraft(`${prefix}new`);
  const [mode, setMode] = useStored<Mode>(`mode:${prefix}new`, 'build');
  const [type, setType] = useStored<AppType>('type', 'web');
  const types: Segment<AppType>[] = [
    { id: 'web', label: w.web, icon: Globe, hint: w.webHint },
    { id: 'mobile', label: w.mobile, icon: Smartphone, hint: w.mobileHint },
  ];

  async function create(message: Outgoing, kind: AppType | undefined): Promise<void> {
    const projectId = newProjectId(prefix, message.prompt);
    await client.send({ projectId, type: kind, mode, ...message });
    onCreated(projectId);
  }

  const { send, canSend, hindrance } = useSendDraft(draft, {
    deliver: (message) => create(message, offersMobile ? type : undefined),
  });
  const starter = useCommand((chosen: Starter) => create({ prompt: chosen.prompt, images: [] }, chosen.type));

  function choose(chosen: Starter): void {
    if (chosen.sendsAtOnce) {
      starter.mutate(chosen);
    } else {
      draft.setPrompt(() => chosen.prompt);
      setType(() => chosen.type ?? 'web');
    }
  }

  return (
    <>
      <MessageBox
        isLarge
        {...{ draft, mode, hindrance }}
        onModeChange={(next) => setMode(() => next)}
        placeholder={w.newProjectPlaceholder}
        onEnter={() => send()}
      >
        {offersMobile && (
          <Segmented
            label={w.kindOfApp}
            segments={types}
            value={type}
            onChange={(next) => setType(() => next)}
            labelClassName="bl-type-label"
          />
        )}
        <IconButton icon={ArrowUp} label={w.send} look="primary" isDisabled={!canSend} onPress={() => send()} />
      </MessageBox>
      <div className="bl-suggestions">
        {starters.map((each) => (
          <SuggestionChip
            key={each.prompt}
            icon={each.type === 'mobile' ? Smartphone : Globe}
            text={each.prompt}
            isDisabled={starter.isPending}
            onPress={() => choose(each)}
          />
        ))}
      </div>
    </>
  );
}
