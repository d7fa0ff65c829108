import { type DOMAttributes, type DragEvent, useState } from 'react';

const hasFiles = (event: DragEvent): boolean => event.dataTransfer.types.includes('Files');

/** Spread `dropProps` on the element that takes the files. */
export function useFileDrop(onDrop: (files: File[]) => void): {
  isOver: boolean;
  dropProps: DOMAttributes<HTMLElement>;
} {
  const [isOver, setOver] = useState(false);
  return {
    isOver,
    dropProps: {
      onDragOver(event) {
        if (hasFiles(event)) event.preventDefault();
        setOver(hasFiles(event));
      },
      onDragLeave: () => setOver(false),
      onDrop(event) {
        setOver(false);
        if (!hasFiles(event)) return;
        event.preventDefault();
        onDrop([...event.dataTransfer.files]);
      },
    },
  };
}
