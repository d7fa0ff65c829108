import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';

export function Attachments({ images, onRemove }: { images: string[]; onRemove(image: string): void }): ReactNode {
  if (images.length === 0) return null;
  return (
    <ul className="flex flex-wrap gap-2.5 px-3.5 pt-3.5">
      {[...new Set(images)].map((image, index) => (
        <li key={image} className="relative animate-rise">
          <img src={image} alt={`Attachment ${index + 1}`} className="size-14 rounded-lg border object-cover" />
          <Button
            aria-label={`Remove attachment ${index + 1}`}
            onPress={() => onRemove(image)}
            className="absolute -top-2 -right-2 grid size-6 place-items-center rounded-full border-2 border-surface bg-ink text-canvas"
          >
            <X className="size-3" />
          </Button>
        </li>
      ))}
    </ul>
  );
}
