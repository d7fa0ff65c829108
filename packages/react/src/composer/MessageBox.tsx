import type { Mode } from '@buildloop/core/client';
import { Hammer, ImagePlus, ListChecks, Plus, Upload } from 'lucide-react';
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { useCommand } from '../state/requests.js';
import { useSettings } from '../state/settings.js';
import { IconButton } from '../ui/Button.js';
import { Menu, MenuItem } from '../ui/Menu.js';
import { pickFiles } from '../ui/pick-files.js';
import { type Segment, Segmented } from '../ui/Segmented.js';
import { useFileDrop } from '../ui/use-file-drop.js';
import { Attachments } from './Attachments.js';
import { isImage, MAX_IMAGES, prepareImage } from './images.js';
import type { Draft } from './use-draft.js';

interface Props {
  draft: Draft;
  mode: Mode;
  onModeChange(mode: Mode): void;
  placeholder: string;
  /** Why it cannot be sent as it is. */
  hindrance?: string;
  isLarge?: boolean;
  isDisabled?: boolean;
  onEnter(event: KeyboardEvent): void;
  /** Takes the files that are not images. Without it they are refused. */
  onUpload?(files: File[]): void;
  /** The buttons at its end. */
  children: ReactNode;
}

/** The box in which a prompt is written, with its attachments and its mode. */
export function MessageBox({
  draft,
  mode,
  onModeChange,
  placeholder,
  hindrance,
  isLarge,
  isDisabled,
  onEnter,
  onUpload,
  children,
}: Props): ReactNode {
  const {
    words: w,
    shared: { toaster },
  } = useSettings();
  const box = useRef<HTMLTextAreaElement>(null);
  const refuse = (text: string): void => toaster.show({ text, isError: true });
  const { mutate: attach } = useCommand(prepareImage, {
    showsOwnError: true,
    onError: (_error, { name }) => refuse(w.unreadableImage(name)),
    onSuccess: (image) => draft.setImages((images) => [...images, image].slice(0, MAX_IMAGES)),
  });

  // An element has just been picked in the preview, and the words about it come next.
  useEffect(() => {
    if (draft.selection && document.activeElement instanceof HTMLIFrameElement) box.current?.focus();
  }, [draft.selection]);

  function take(files: File[]): void {
    const images = files.filter(isImage);
    const others = files.filter((file) => !isImage(file));
    if (draft.images.length + images.length > MAX_IMAGES) refuse(w.tooManyImages(MAX_IMAGES));
    for (const image of images.slice(0, MAX_IMAGES)) attach(image);
    if (others.length === 0) return;
    if (onUpload) onUpload(others);
    else refuse(w.onlyImages);
  }

  function onKeyDown(event: KeyboardEvent): void {
    // While a word is being composed, as in Japanese, Enter only ends that word.
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    onEnter(event);
  }

  function onPaste(event: ClipboardEvent): void {
    const { files, types } = event.clipboardData;
    // Office programs put a picture of the copied text beside the text itself.
    if (files.length === 0 || (types.includes('text/plain') && types.includes('text/html'))) return;
    event.preventDefault();
    take([...files]);
  }

  const { isOver, dropProps } = useFileDrop(take);
  const pickImages = (): void => pickFiles(take, 'image/*');
  const modes: Segment<Mode>[] = [
    { id: 'build', label: w.build, icon: Hammer, hint: w.buildHint },
    { id: 'plan', label: w.plan, icon: ListChecks, hint: w.planHint },
  ];

  return (
    <div {...dropProps} className="bl-message-box" data-large={isLarge || undefined} data-over={isOver || undefined}>
      <Attachments draft={draft} />
      <textarea
        ref={box}
        aria-label={w.message}
        // biome-ignore lint/a11y/noAutofocus: writing a prompt is what the first screen is for.
        autoFocus={isLarge}
        placeholder={isOver ? w.dropToAdd : placeholder}
        disabled={isDisabled}
        value={draft.prompt}
        onChange={({ target: { value } }) => draft.setPrompt(() => value)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
      />
      <p aria-live="polite" className="bl-hindrance">
        {hindrance}
      </p>
      <div className="bl-message-tools">
        {onUpload ? (
          <Menu trigger={<IconButton icon={Plus} label={w.addFiles} />}>
            <MenuItem icon={ImagePlus} label={w.attachImages} detail={w.attachImagesHint} onAction={pickImages} />
            <MenuItem
              icon={Upload}
              label={w.uploadFiles}
              detail={w.uploadFilesHint}
              onAction={() => pickFiles(onUpload)}
            />
          </Menu>
        ) : (
          <IconButton icon={ImagePlus} label={w.attachImages} onPress={pickImages} />
        )}
        <Segmented
          label={w.mode}
          segments={modes}
          value={mode}
          onChange={onModeChange}
          labelClassName="bl-mode-label"
        />
        <span className="bl-grow" />
        {children}
      </div>
    </div>
  );
}
