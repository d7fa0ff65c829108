import { type Scene, saveFlow, writeSample } from './scene.js';
import { expectNoTrouble, resultOf } from './turn.js';

const FILES = ['src/components/Glass.tsx', 'src/app/index.tsx', 'src/app/_layout.tsx'];
const STARTER_SCREENS = ['src/app/(tabs)', 'src/app/tips.tsx'];

export const water: Scene = {
  prompt: 'A water tracker for my phone',
  type: 'mobile',
  needs: 'src/app/_layout.tsx',
  plan: `### Sip, a water tracker

1. One screen, with a glass that fills towards two litres.
2. Three buttons add a cup, a glass or a bottle, and one takes back the last drink.
3. Drinks are kept on the device, and each day starts empty.`,
  nextStep(turn) {
    expectNoTrouble(turn);
    if (resultOf(turn, 'write_file')) return { text: 'Sip is ready. Tap a drink, and the glass fills.' };
    const leftOver = STARTER_SCREENS.filter((path) => turn.files.some((file) => file.startsWith(path)));
    return {
      thinking: 'Logging a drink has to take one tap, so this is a single screen, with the buttons under the thumb.',
      text: "I'll build Sip: a glass that fills up as you drink through the day.",
      calls: [
        ...FILES.map((path) => writeSample('water', path)),
        ...leftOver.map((path) => ({ name: 'delete_file', input: { path } })),
        ...(turn.hasBrowser ? [saveFlow('water', 'log-a-drink')] : []),
      ],
    };
  },
};
