import { Check, CodeXml, MessageCircle, Type, X } from 'lucide-react';
import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from 'react';
import { useDraft } from '../composer/use-draft.js';
import { useOpenProject, usePlace } from '../state/project.js';
import { hasCode, useCommand, useExplain } from '../state/requests.js';
import { useSettings } from '../state/settings.js';
import { Button, IconButton } from '../ui/Button.js';
import type { CurrentPick } from './use-picker.js';

/** Lies over the app, by the element that was picked. New text is typed here and not in the frame, so the app never supplies it. */
export function PickedElement({
  picked,
  onEdit,
  onClose,
}: {
  picked: CurrentPick;
  onEdit(): void;
  onClose(): void;
}): ReactNode {
  const { words: w, hasTabs } = useSettings();
  const [, go] = usePlace();
  const tools = useRef<HTMLElement>(null);
  // A `Composer` that is in view has taken the focus by then. Otherwise the keyboard would be left in the frame.
  useEffect(() => {
    const waiting = requestAnimationFrame(() => {
      if (document.activeElement instanceof HTMLIFrameElement) tools.current?.querySelector('button')?.focus();
    });
    return () => cancelAnimationFrame(waiting);
  }, []);
  const {
    selection: { path },
    words,
    box,
    fontSize,
  } = picked;
  const at = {
    '--_x': `${box.x}px`,
    '--_y': `${box.y}px`,
    '--_width': `${box.width}px`,
    '--_height': `${box.height}px`,
    '--_font-size': `${fontSize}px`,
  } as CSSProperties;
  if (picked.isEditing && words) return <TextInPlace picked={picked} from={words} style={at} onClose={onClose} />;

  return (
    <section ref={tools} aria-label={w.pickedElement} className="bl-pick-tools" style={at}>
      {path && words && (
        <Button look="ghost" onPress={onEdit}>
          <Type />
          {w.editText}
        </Button>
      )}
      {hasTabs && (
        <IconButton
          icon={MessageCircle}
          label={w.askAboutIt}
          className="bl-to-chat"
          onPress={() => go({ tab: 'chat' })}
        />
      )}
      {hasTabs && path && (
        <IconButton icon={CodeXml} label={w.showCode} onPress={() => go({ tab: 'code', file: path })} />
      )}
      <IconButton icon={X} label={w.close} onPress={onClose} />
    </section>
  );
}

function TextInPlace({
  picked: { selection, base },
  from,
  style,
  onClose,
}: {
  picked: CurrentPick;
  from: string;
  style: CSSProperties;
  onClose(): void;
}): ReactNode {
  const {
    words: w,
    shared: { toaster },
  } = useSettings();
  const { client, projectId } = useOpenProject();
  const { setSelection, putBack } = useDraft(projectId);
  const explain = useExplain();
  const [text, setText] = useState(from.trim());
  const change = useCommand(
    (to: string) =>
      client.files.editText(projectId, { selection, base, from, to: from.replace(from.trim(), () => to) }),
    {
      showsOwnError: true,
      onSuccess: () => setSelection(undefined),
      onError(error, to) {
        if (!hasCode(error, 'not_editable', 'conflict')) return toaster.show({ text: explain(error), isError: true });
        putBack({ prompt: w.changeTextPrompt(from.trim(), to), images: [] });
        toaster.show({ text: hasCode(error, 'conflict') ? w.textHasMoved : w.textNeedsModel });
        onClose();
      },
    },
  );

  return (
    <form
      className="bl-text-in-place"
      style={style}
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim() && !change.isPending) change.mutate(text.trim());
      }}
    >
      <textarea
        // biome-ignore lint/a11y/noAutofocus: it takes the place of the button that was pressed to edit.
        autoFocus
        aria-label={w.newText}
        value={text}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
      />
      <IconButton
        type="submit"
        icon={Check}
        label={w.saveText}
        look="primary"
        isDisabled={!text.trim()}
        isPending={change.isPending}
      />
      <IconButton icon={X} label={w.cancel} onPress={onClose} />
    </form>
  );
}
