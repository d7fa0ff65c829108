import { useLayoutEffect } from 'react';
import { useStored, writeStored } from '../data/stored.js';
import { useMediaQuery } from './use-media-query.js';

export type Theme = 'light' | 'dark';

/** The theme that the user chose, or else the system's. */
export function useTheme(): Theme {
  const system = useMediaQuery('(prefers-color-scheme: dark)') ? 'dark' : 'light';
  const [theme] = useStored<Theme>('theme', system);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return theme;
}

export function chooseTheme(theme: Theme): void {
  writeStored('theme', theme);
}
