import { type RefCallback, useCallback, useState } from 'react';

export interface Size {
  width: number;
  height: number;
}

/** The size of the element that gets the ref. A builder may have any share of the window, so its layout goes by this. */
export function useSize(): [Size | undefined, RefCallback<HTMLElement>] {
  const [size, setSize] = useState<Size>();
  const ref = useCallback((element: HTMLElement) => {
    // A hidden element keeps its last size.
    const measure = (): unknown =>
      element.checkVisibility() && setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [size, ref];
}
