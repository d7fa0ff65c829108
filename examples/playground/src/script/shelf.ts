import { insertBefore, read, type Scene, saveFlow, writeSample } from './scene.js';
import { expectNoTrouble, resultOf } from './turn.js';

/** Each comes before those that import it, so that the preview never breaks. */
const FILES = [
  'server/migrations/001_shelf.sql',
  'src/lib/types.ts',
  'server/routes.ts',
  'index.html',
  'src/theme.css',
  'src/components/ThingCard.tsx',
  'src/pages/Shelf.tsx',
  'src/App.tsx',
  '.mana/memory.md',
];

export const shelf: Scene = {
  prompt: 'A lending shelf for my street, with accounts',
  type: 'web',
  needs: 'src/main.tsx',
  plan: `### Street Shelf

1. Neighbours sign up, and put things that they can lend on one shared shelf.
2. Anyone signed in can ask for a thing. Only the two of them see the message, and the owner gets an email.
3. The data is in a database, so it is the same on every device.`,
  nextStep(turn) {
    expectNoTrouble(turn);
    const backend = resultOf(turn, 'add_backend');
    if (backend?.isError) throw new Error(`The backend could not be added.\n${backend.output}`);
    if (backend && resultOf(turn, 'write_file')) {
      return {
        text: 'Street Shelf is ready. Create an account and lend something, then sign out and ask for it as a neighbour. The **Data** tab shows the rows, and the email that was sent.',
      };
    }
    return {
      thinking: 'Neighbours must see the same shelf from their own phones, so this needs accounts and a server.',
      text: "I'll build Street Shelf: one shelf for the whole street, with private requests to borrow.",
      calls: [
        { name: 'add_backend', input: {} },
        ...FILES.map((path) => writeSample('shelf', path)),
        ...(turn.hasBrowser ? [saveFlow('shelf', 'lend-and-borrow')] : []),
      ],
    };
  },
};

const LOANS = 'server/migrations/002_loan_length.sql';
const CARD = 'src/components/ThingCard.tsx';
const TYPES = 'src/lib/types.ts';
const ROUTES = 'server/routes.ts';

export const loanLength: Scene = {
  prompt: 'Show how long each thing may be kept',
  type: 'web',
  after: shelf.prompt,
  needs: CARD,
  plan: `### A length for each loan

1. Add a column to the things, with a week for those that are there already.
2. Show it on each card.`,
  nextStep(turn) {
    expectNoTrouble(turn);
    if (turn.files.includes(LOANS)) return { text: 'It shows that already.' };
    if (resultOf(turn, 'edit_file'))
      return {
        text: 'Each card has its loan length now. A published site gets the new column, and keeps its rows, when you publish again.',
      };
    if (!resultOf(turn, 'read_file')) return { calls: [TYPES, ROUTES, CARD].map(read) };
    return {
      text: 'That needs one more column.',
      calls: [
        writeSample('shelf', LOANS),
        insertBefore(TYPES, '  isMine: boolean;', '  days: number;\n'),
        insertBefore(ROUTES, 'u.name as owner', 'days, '),
        insertBefore(CARD, 'isMine, isAsked }', 'days, '),
        insertBefore(
          CARD,
          '      </div>\n      {isMine',
          '        <p className="text-sm text-muted">Up to {days} days</p>\n',
        ),
      ],
    };
  },
};
