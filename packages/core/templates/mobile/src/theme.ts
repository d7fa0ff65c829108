import type { TextStyle } from 'react-native';

export const colors = {
  background: '#f7f6f2',
  surface: '#ffffff',
  border: '#e6e3da',
  text: '#1b1f1e',
  muted: '#626a67',
  primary: '#0f6b5c',
  primaryDeep: '#0a3a38',
  primarySoft: '#e0f0eb',
  onPrimary: '#ffffff',
  danger: '#b93a2b',
};

export const space = { xs: 4, sm: 8, md: 16, lg: 24, xl: 32 };

export const radius = { sm: 10, md: 16, lg: 28, full: 999 };

export const text = {
  title: { fontSize: 32, lineHeight: 38, fontWeight: '700', letterSpacing: -0.6, color: colors.text },
  heading: { fontSize: 17, lineHeight: 24, fontWeight: '600', color: colors.text },
  body: { fontSize: 16, lineHeight: 24, color: colors.text },
  caption: { fontSize: 14, lineHeight: 20, color: colors.muted },
} satisfies Record<string, TextStyle>;
