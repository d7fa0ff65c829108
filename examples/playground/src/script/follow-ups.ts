import { habits } from './habits.js';
import { insertBefore, read, type Scene } from './scene.js';
import { expectNoTrouble, resultOf } from './turn.js';

const THEME = 'src/theme.css';
const HERO = 'src/components/Hero.tsx';

const NIGHT_COLOURS = `/* Night: the same hues on a dark ground. */
:root {
  color-scheme: dark;
  --color-background: oklch(from var(--color-primary-deep) 17% 0.015 h);
  --color-surface: oklch(from var(--color-primary-deep) 22% 0.02 h);
  --color-line: oklch(from var(--color-primary-deep) 31% 0.02 h);
  --color-primary: oklch(from var(--color-primary-deep) 60% 0.11 h);
  --color-primary-soft: oklch(from var(--color-primary-deep) 14% 0.04 h);
  --color-foreground: oklch(95% 0.01 90);
  --color-muted: oklch(72% 0.015 90);
  --color-ember: oklch(76% 0.14 55);
}

`;

export const darkTheme: Scene = {
  prompt: 'Give it a dark theme',
  type: 'web',
  after: habits.prompt,
  needs: HERO,
  plan: `### A dark theme

1. Override the colour tokens in \`${THEME}\`, keeping the hue that you chose.
2. Leave the components alone, since they take their colours from those tokens.`,
  nextStep(turn) {
    expectNoTrouble(turn);
    if (resultOf(turn, 'edit_file'))
      return { text: 'Tend is dark now. To go back, restore the last version in **History**.' };
    const theme = resultOf(turn, 'read_file');
    if (!theme) return { thinking: 'Every colour is a token, so one file should be enough.', calls: [read(THEME)] };
    if (theme.output.includes('color-scheme: dark')) return { text: 'It has a dark theme already.' };
    return { text: 'Turning down the lights.', calls: [insertBefore(THEME, '@layer base {', NIGHT_COLOURS)] };
  },
};

const CELEBRATE = `  const allDone = kept > 0 && left.length === 0;
  useEffect(() => {
    if (allDone) confetti({ particleCount: 140, spread: 90, disableForReducedMotion: true });
  }, [allDone]);

`;

export const confetti: Scene = {
  prompt: 'Throw confetti when the day is done',
  type: 'web',
  after: habits.prompt,
  needs: HERO,
  plan: `### Confetti for a finished day

1. Install \`canvas-confetti\`, which needs your approval.
2. Fire it from \`${HERO}\` when the last habit is ticked off, unless the visitor prefers reduced motion.`,
  nextStep(turn) {
    expectNoTrouble(turn);
    if (resultOf(turn, 'edit_file')) return { text: 'Tick off the rest of today’s habits to see it.' };
    const hero = resultOf(turn, 'read_file');
    if (!hero) return { calls: [read(HERO)] };
    if (hero.output.includes('canvas-confetti')) return { text: 'It throws confetti already.' };
    const install = resultOf(turn, 'install_packages');
    if (!install) {
      const packages = ['canvas-confetti', '@types/canvas-confetti'];
      return { text: 'A small library does this well.', calls: [{ name: 'install_packages', input: { packages } }] };
    }
    if (install.isError) return { text: 'The package was not installed, so I have left the app as it was.' };
    return {
      calls: [
        insertBefore(
          HERO,
          'import { daysAgo',
          "import confetti from 'canvas-confetti';\nimport { useEffect } from 'react';\n",
        ),
        insertBefore(HERO, '  let headline', CELEBRATE),
      ],
    };
  },
};
