import { useMutation } from '@tanstack/react-query';
import { ArrowUp, Globe, Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { AppType, Setup, Suggestion } from '../../api.js';
import { Composer } from '../composer/Composer.js';
import { type Outgoing, setDraftMode, useDraft } from '../composer/use-draft.js';
import { useSendDraft } from '../composer/use-send-draft.js';
import { client } from '../data/client.js';
import { useStored } from '../data/stored.js';
import { IconButton } from '../ui/Button.js';
import { type Segment, Segmented } from '../ui/Segmented.js';
import { SuggestionChip } from '../ui/SuggestionChip.js';
import { newProjectId } from './project-id.js';

const TYPES: Segment<AppType>[] = [
  { id: 'web', label: 'Web', icon: Globe, hint: 'React and Vite' },
  { id: 'mobile', label: 'Mobile', icon: Smartphone, hint: 'React Native and Expo' },
];

export function NewProject({ setup }: { setup: Setup }): ReactNode {
  const [, navigate] = useLocation();
  const draft = useDraft('new');
  const [type, setType] = useStored<AppType>('type', 'web');

  async function create(message: Outgoing, type: AppType): Promise<void> {
    const projectId = newProjectId(message.prompt);
    await client.send({ projectId, type, ...message });
    setDraftMode(projectId, message.mode);
    navigate(`/projects/${projectId}`);
  }

  const { send, canSend } = useSendDraft(draft, (message) => create(message, type));
  const starter = useMutation({
    mutationFn: ({ prompt, type }: Suggestion) => create({ prompt, images: [], mode: draft.mode }, type),
  });

  /** The script's prompts are fixed and free. One for a real model is there to be added to. */
  function choose(suggestion: Suggestion): void {
    if (setup.scripted) {
      starter.mutate(suggestion);
    } else {
      draft.setPrompt(() => suggestion.prompt);
      setType(() => suggestion.type);
    }
  }

  return (
    <>
      <Composer isLarge draft={draft} placeholder="Describe your app, or drop in a sketch…" onEnter={() => send()}>
        <Segmented
          label="Kind of app"
          segments={TYPES}
          value={type}
          onChange={(next) => setType(() => next)}
          labelClassName="@max-md:sr-only"
        />
        <IconButton icon={ArrowUp} label="Send" look="primary" isDisabled={!canSend} onPress={() => send()} />
      </Composer>
      <div className="mt-5 flex flex-wrap justify-center gap-2">
        {setup.starters.map((suggestion) => (
          <SuggestionChip
            key={suggestion.prompt}
            icon={suggestion.type === 'mobile' ? Smartphone : Globe}
            text={suggestion.prompt}
            isDisabled={starter.isPending}
            onPress={() => choose(suggestion)}
          />
        ))}
      </div>
    </>
  );
}
