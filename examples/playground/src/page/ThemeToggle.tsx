import { Moon, Sun } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useState, useSyncExternalStore } from 'react';

type Theme = 'light' | 'dark';

const PREFERS_DARK = matchMedia('(prefers-color-scheme: dark)');

function onSystemChange(listener: () => void): () => void {
  PREFERS_DARK.addEventListener('change', listener);
  return () => PREFERS_DARK.removeEventListener('change', listener);
}

/** The theme that the user chose, or else the system's. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const system = useSyncExternalStore(onSystemChange, () => (PREFERS_DARK.matches ? 'dark' : 'light'));
  const [choice, setChoice] = useState<Theme | null>(() => JSON.parse(localStorage.getItem('theme') ?? 'null'));
  const theme = choice ?? system;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return [
    theme,
    (chosen) => {
      localStorage.setItem('theme', JSON.stringify(chosen));
      setChoice(chosen);
    },
  ];
}

export function ThemeToggle({ theme, onChange }: { theme: Theme; onChange(theme: Theme): void }): ReactNode {
  const other = theme === 'dark' ? 'light' : 'dark';
  return (
    <button
      type="button"
      className="theme-toggle"
      aria-label={`Switch to the ${other} theme`}
      onClick={() => onChange(other)}
    >
      {other === 'dark' ? <Moon /> : <Sun />}
    </button>
  );
}
