import { type DOMAttributes, useRef } from 'react';

const CONTROL = 'button, a, [role=menuitem], [role=option], [role=row]';

/** The second click of a double click is for the control that got the first. If another has taken its place, it does nothing. */
export function useDoubleClickGuard(): DOMAttributes<HTMLElement> {
  const first = useRef<Element | null>(null);
  return {
    onClickCapture(event) {
      const control = (event.target as Element).closest(CONTROL);
      if (event.detail <= 1) first.current = control;
      if (!control || control === first.current) return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
}
