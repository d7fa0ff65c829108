import { Moon, Sun } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useState } from 'react';

type Theme = 'light' | 'dark';

/** The theme that the user chose, or else the system's. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const [theme, setTheme] = useState<Theme>(
    () =>
      JSON.parse(localStorage.getItem('theme') ?? 'null') ??
      (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light'),
  );
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return [
    theme,
    (chosen) => {
      localStorage.setItem('theme', JSON.stringify(chosen));
      setTheme(chosen);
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
