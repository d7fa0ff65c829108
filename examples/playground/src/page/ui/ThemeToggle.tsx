import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './Button.js';
import { chooseTheme, useTheme } from './theme.js';

export function ThemeToggle(): ReactNode {
  const other = useTheme() === 'dark' ? 'light' : 'dark';
  return (
    <IconButton
      icon={other === 'dark' ? Moon : Sun}
      label={`Switch to the ${other} theme`}
      onPress={() => chooseTheme(other)}
    />
  );
}
