import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { SelectionBadge } from '../preview/SelectionBadge.js';
import { useWords } from '../state/settings.js';
import { IconButton } from '../ui/Button.js';
import type { Draft } from './use-draft.js';

/** What goes with a prompt: the element that was picked, and images. */
export function Attachments({ draft: { images, setImages, selection, setSelection } }: { draft: Draft }): ReactNode {
  const w = useWords();
  if (images.length === 0 && !selection) return null;
  return (
    <ul className="bl-attachments">
      {selection && (
        <li className="bl-picked">
          <SelectionBadge selection={selection} />
          <IconButton icon={X} label={w.removeSelection} onPress={() => setSelection(undefined)} />
        </li>
      )}
      {images.map((image, index) => (
        <li key={image}>
          <img src={image} alt={w.attachment(index + 1)} />
          <Button
            aria-label={w.removeAttachment(index + 1)}
            onPress={() => setImages((all) => all.filter((other) => other !== image))}
            className="bl-remove"
          >
            <X />
          </Button>
        </li>
      ))}
    </ul>
  );
}
