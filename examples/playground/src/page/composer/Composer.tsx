import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { Hammer, ImagePlus, ListChecks, Plus, Upload } from 'lucide-react';
import type { ClipboardEvent, KeyboardEvent, ReactNode } from 'react';
import { toast } from 'sonner';
import { IconButton } from '../ui/Button.js';
import { Menu, MenuItem } from '../ui/Menu.js';
import { pickFiles } from '../ui/pick-files.js';
import { type Segment, Segmented } from '../ui/Segmented.js';
import { useFileDrop } from '../ui/use-file-drop.js';
import { Attachments } from './Attachments.js';
import { isImage, MAX_IMAGES, prepareImage } from './images.js';
import type { Draft, Mode } from './use-draft.js';

const MODES: Segment<Mode>[] = [
  { id: 'build', label: 'Build', icon: Hammer, hint: 'Make the change' },
  { id: 'plan', label: 'Plan', icon: ListChecks, hint: 'Agree on a plan first. Nothing changes until you approve it' },
];

interface Props {
  draft: Draft;
  placeholder: string;
  isLarge?: boolean;
  onEnter(event: KeyboardEvent): void;
  /** Takes the files that are not images. Without it they are refused. */
  onUpload?(files: File[]): void;
  /** The buttons at its end. */
  children: ReactNode;
}

/** The box in which a prompt is written, with its images and its mode. */
export function Composer({ draft, placeholder, isLarge, onEnter, onUpload, children }: Props): ReactNode {
  const { mutate: attach } = useMutation({
    mutationFn: prepareImage,
    onSuccess: (image) => draft.setImages((images) => [...new Set([...images, image])].slice(0, MAX_IMAGES)),
  });

  function take(files: File[]): void {
    const images = files.filter(isImage);
    const others = files.filter((file) => !isImage(file));
    if (draft.images.length + images.length > MAX_IMAGES) toast.error(`A message takes at most ${MAX_IMAGES} images.`);
    for (const image of images.slice(0, MAX_IMAGES)) attach(image);
    if (others.length === 0) return;
    if (onUpload) onUpload(others);
    else toast.error('Only images can be attached. Once the project exists, you can upload other files into it.');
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

  return (
    <div
      {...dropProps}
      className={clsx(
        '@container rounded-2xl border bg-surface text-left ring-accent/15 transition has-[textarea:focus]:border-accent/60 has-[textarea:focus]:ring-3',
        isLarge ? 'shadow-float' : 'shadow-card',
        isOver && 'border-dashed border-accent ring-3',
      )}
    >
      <Attachments
        images={draft.images}
        onRemove={(gone) => draft.setImages((all) => all.filter((image) => image !== gone))}
      />
      <textarea
        aria-label="Message"
        // biome-ignore lint/a11y/noAutofocus: writing a prompt is what the home page is for.
        autoFocus={isLarge}
        placeholder={isOver ? 'Drop to add' : placeholder}
        value={draft.prompt}
        onChange={({ target: { value } }) => draft.setPrompt(() => value)}
        onKeyDown={onKeyDown}
        onPaste={onPaste}
        className={clsx(
          'block field-sizing-content max-h-56 w-full resize-none outline-none placeholder:text-muted',
          isLarge ? 'min-h-24 p-4 text-base' : 'min-h-14 px-3.5 pt-3',
        )}
      />
      <div className="flex items-center gap-1.5 p-2">
        {onUpload ? (
          <Menu trigger={<IconButton icon={Plus} label="Add images or files" />}>
            <MenuItem icon={ImagePlus} label="Attach images" detail="For the model to look at" onAction={pickImages} />
            <MenuItem
              icon={Upload}
              label="Upload files"
              detail="For the app to use, such as a logo"
              onAction={() => pickFiles(onUpload)}
            />
          </Menu>
        ) : (
          <IconButton icon={ImagePlus} label="Attach images" onPress={pickImages} />
        )}
        <Segmented label="Mode" segments={MODES} value={draft.mode} onChange={draft.setMode} />
        <div className="ml-auto flex items-center gap-1.5">{children}</div>
      </div>
    </div>
  );
}
