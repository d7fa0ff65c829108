import { describe, expect, it } from 'vitest';
import { serve } from '../packages/browser-check/test/fixtures.js';
import { app, checkedProject, DONE, writes } from './support/checked-project.js';
import { chromiumPath } from './support/machine.js';
import { has, oneOfEach } from './support/needs.js';
import { bash, write } from './support/real-project.js';

const APP = 'src/App.tsx';
const HELLO = app('<h1>Soups</h1>');
const WORKING = { status: 'completed', verdict: { status: 'working', warnings: [] } };
const notesIn = (results: { output: string }[]) =>
  results.flatMap(({ output }) => /<compile_errors>\n(.*)\n</s.exec(output)?.[1] ?? []);

/** A command that signals this project's own dev server, and fails if it finds none. */
const signalServer = (name: string) =>
  `for p in /proc/[0-9]*; do [ $p/cwd -ef . ] && grep -qs 'catch-u[p]' $p/cmdline && found=$(basename $p); done; kill -${name} $found`;

describe.runIf(has('Chromium', chromiumPath))('on real Vite and Chromium', { timeout: 300_000 }, () => {
  it('a compile error comes with its step, and an import of a file not yet written does not', async () => {
    const shop = (body: string) => ({ 'src/Shop.tsx': `export function Shop() {\n  ${body}\n}\n` });
    const { prompt } = await checkedProject([
      writes(shop('return <p>Open;')),
      writes(shop('return <p>Open</p>;')),
      writes({
        [APP]: app('<><Shop /><Till /></>', '', "import { Shop } from './Shop'; import { Till } from '@/Till';"),
      }),
      writes({ 'src/Till.tsx': 'export default () => <p>Pay</p>;' }),
      writes({ 'src/Till.tsx': 'export const Till = () => <p>Pay</p>;' }),
      DONE,
    ]);
    const { all, ...result } = await prompt('A soup shop');

    expect(all('tool_result').map((each) => notesIn([each])[0])).toEqual([
      expect.stringMatching(/^src\/Shop\.tsx:\d: /),
      undefined,
      undefined,
      'src/App.tsx:1: src/Till.tsx has no export named "Till".',
      undefined,
    ]);
    expect([result, all('check_failed')]).toMatchObject([WORKING, []]);
  });

  it('each of a quick series of writes is judged as it is, and a deleted file is missed', async () => {
    const lib = (name: string) => writes({ 'src/lib.ts': `export const ${name} = 1;` });
    const { prompt } = await checkedProject(
      [
        writes({ 'src/lib.ts': 'export const a = 1;', [APP]: app('<h1>{a}</h1>', '', "import { a } from './lib';") }),
        ...[...'bababa'].map(lib),
        { calls: [bash('rm src/lib.ts')] },
      ],
      { maxTurns: 8 },
    );
    const { all, verdict } = await prompt('A soup shop');
    expect(all('tool_result').map((each) => notesIn([each]).length)).toEqual([0, 0, 1, 0, 1, 0, 1, 0, 0]);
    expect(verdict?.reasons).toEqual(['src/App.tsx:1: Cannot import "./lib". There is no such file.']);
  });

  it.each([
    ['a hung server', signalServer('STOP')],
    ['a dead server', signalServer('KILL')],
    ['a package that has gone from node_modules', 'rm -rf node_modules/react-router'],
    ["the loss of Vite's bundled dependencies", 'rm -rf node_modules/.vite/deps'],
  ])('%s costs the model nothing', async (_, command) => {
    const { prompt, errors } = await checkedProject(
      [writes({ [APP]: HELLO }), { calls: [write('fault.sh', command), bash('bash fault.sh')] }, DONE],
      {
        isolation: 'none',
      },
    );
    const { all, ...result } = await prompt('A soup shop');
    expect(all('tool_result').filter(({ isError }) => isError)).toEqual([]);
    expect([result, all('check_failed'), errors]).toMatchObject([WORKING, [], []]);
  });

  it('a config that Vite would refuse at its next start is found now', async () => {
    const { prompt } = await checkedProject([
      {
        calls: [
          write(APP, HELLO),
          bash('cp vite.config.ts kept.txt && echo \'throw new Error("No port");\' >> vite.config.ts'),
        ],
      },
      DONE,
      { calls: [bash('mv kept.txt vite.config.ts')] },
      DONE,
    ]);
    const { all, ...result } = await prompt('A soup shop');
    expect([result, all('check_failed')]).toMatchObject([
      WORKING,
      [{ output: expect.stringMatching(/does not start.*No port/s) }],
    ]);
  });

  it("an imported project's own type errors do not count, and a new one is a warning after one try", async () => {
    const OLD = "export const price: number = 'two';\n";
    const { builder, prompt } = await checkedProject([
      writes({ [APP]: HELLO, 'src/prix café.ts': `// Moved down.\n${OLD}` }),
      DONE,
      writes({ 'src/stock.ts': "export const stock = 'many';\n" }),
      DONE,
      DONE,
      writes({ 'src/note.ts': 'export {};\n' }),
      DONE,
    ]);
    const files = {
      'src/prix café.ts': OLD,
      'src/stock.ts': 'export const stock = 3;\n',
      'src/left.ts': "import { stock } from './stock';\nexport const left: number = stock;\n",
    };
    await builder.projects.create({ projectId: 'app', files });

    expect(await prompt('A soup shop')).toMatchObject({ ...WORKING, changedFiles: [APP, 'src/prix café.ts'] });
    const { all, ...result } = await prompt('Count in words');
    expect(result).toMatchObject({
      status: 'completed',
      verdict: { status: 'working', warnings: [expect.stringMatching(/^src\/left\.ts:2: TS2322/)] },
    });
    expect(all('check_failed')).toHaveLength(1);
    expect(await prompt('Add a note')).toMatchObject({
      status: 'completed',
      verdict: { warnings: result.verdict?.warnings },
    });
  });

  it('the starter page is never working, and a throw beside a blocked request goes back once', async () => {
    const site = await serve();
    const crash = app("<h1>{JSON.parse('')}</h1>", '', `fetch('${site.url}').catch(() => {});`);
    const { prompt } = await checkedProject([
      writes({ 'public/game.html': 'Snake' }),
      DONE,
      DONE,
      writes({ [APP]: crash }),
      DONE,
      DONE,
    ]);
    for (const words of [/starter screen/, /^src\/App\.tsx:4: The page \/ throws.*may not reach/]) {
      const { all, ...result } = await prompt('A game');
      expect(result).toMatchObject({
        status: 'completed',
        verdict: { status: 'unverified', warnings: [expect.stringMatching(words)] },
      });
      expect(all('check_failed')).toHaveLength(1);
    }
  });

  it('a page that hangs the browser is broken', async () => {
    const { prompt } = await checkedProject([writes({ [APP]: app('<h1>Soups</h1>', 'while (Date.now()) {}') })], {
      maxTurns: 1,
    });
    expect((await prompt('A soup shop')).verdict).toMatchObject({
      status: 'broken',
      reasons: [expect.stringMatching(/^src\/App\.tsx:3: The page \/ hangs the browser/)],
    });
  });

  it('the model sees a button that does nothing, an entry that a reload loses, and a screenshot', async () => {
    const list = app(
      `<main><input aria-label="Soup" value={text} onChange={(event) => setText(event.target.value)} />
        <button onClick={() => setSoups([...soups, text])}>Add</button><button>Share</button>
        <ul>{soups.map((soup) => <li key={soup}>{soup}</li>)}</ul></main>`,
      "const [text, setText] = useState(''); const [soups, setSoups] = useState<string[]>([]);",
      "import { useState } from 'react';",
    );
    const steps = [
      { action: 'fill', target: 'Soup', value: 'Minestrone' },
      { action: 'click', target: 'Add' },
      { action: 'click', target: 'Share' },
      { action: 'reload' },
    ];
    const { prompt, model } = await checkedProject([
      { calls: [write(APP, app('<h1>')), { name: 'screenshot', input: {} }] },
      {
        calls: [
          write(APP, list),
          { name: 'use_app', input: { steps } },
          { name: 'screenshot', input: { size: 'phone' } },
        ],
      },
      DONE,
      DONE,
    ]);
    const [, refused, , used] = (await prompt('A soup list')).all('tool_result');

    expect(model.requests[0].system).toContain('call use_app with save_as');
    expect(refused).toMatchObject({
      isError: true,
      output: expect.stringMatching(/^The app does not load\.\nsrc\/App\.tsx:\d/),
    });
    expect(used.output).toMatch(
      /"Add".*Minestrone.*\n.*"Share".*nothing.*\n.*reload.*(?:gone|disappeared|lost).*Minestrone/i,
    );
    expect(model.requests[2].messages.at(-1)?.content).toContainEqual(expect.objectContaining({ type: 'image' }));
  });
});

describe.runIf(has('Chromium', chromiumPath))('on real Expo and Chromium', { timeout: 900_000 }, () => {
  const HOME = 'src/app/(tabs)/index.tsx';
  const screen = (jsx: string, body = '', top = '') => app(jsx, body, `import { Text } from 'react-native'; ${top}`);
  const FINE = screen('<Text>Plants</Text>');
  const ALL_FAULTS: [Record<string, string>, RegExp][] = [
    [
      { [HOME]: screen('<Text>Plants</Text>', 'const plants = ;') },
      /^src\/app\/\(tabs\)\/index\.tsx:3: SyntaxError: Unexpected token/,
    ],
    [
      { [HOME]: screen('<Pot />', '', "import { Pot } from '@/components/Pot';") },
      /^src\/app\/\(tabs\)\/index\.tsx:1: Cannot import "@\/components\/Pot"/,
    ],
    [
      { [HOME]: screen('<Text>{plants[0].name}</Text>', 'const plants: { name: string }[] = [];') },
      /^src\/app\/\(tabs\)\/index\.tsx:4: The page \/ throws: .*'name'/,
    ],
    [
      { [HOME]: FINE, 'src/app/(tabs)/ideas.tsx': screen("<Text>{JSON.parse('')}</Text>") },
      /^src\/app\/\(tabs\)\/ideas\.tsx:4: The page \/ideas, opened by its address, throws/,
    ],
    [
      {
        'src/app/(tabs)/ideas.tsx': screen(
          '<Link href="/plant/1">Fern</Link>',
          '',
          "import { Link } from 'expo-router';",
        ),
      },
      /^The page \/plant\/1, opened by its address, matches no route of the router\.$/,
    ],
  ];
  const FAULTS = oneOfEach(ALL_FAULTS, ([, words]) => words.source.includes('The page'));

  // One project, since each is a large copy and each start of Metro takes seconds.
  it('the starter, compile faults and render faults are caught, and a scripted fix works', async () => {
    const ideas = { 'src/app/(tabs)/ideas.tsx': screen('<Text>Water on Mondays</Text>') };
    const { prompt, errors } = await checkedProject([
      ...[writes({ ...ideas, 'src/components/Leaf.tsx': FINE }), DONE],
      ...FAULTS.flatMap(([files]) => [writes(files), DONE]),
      ...[writes({ ...ideas, [HOME]: FINE }), DONE],
    ]);
    const { all, ...result } = await prompt('A plant diary', 'mobile');

    expect(all('check_failed').map(({ output }) => output)).toEqual(
      [
        /^src\/app\/\(tabs\)\/index\.tsx: .*starter.*\nsrc\/components\/Leaf\.tsx: .*never imports.*$/,
        ...FAULTS.map(([, words]) => words),
      ].map((words) => expect.stringMatching(words)),
    );
    expect(notesIn(all('tool_result'))).toEqual([expect.stringMatching(FAULTS[0][1])]);
    expect([result, errors]).toMatchObject([
      { status: 'completed', verdict: { status: 'working', warnings: [expect.stringContaining('Leaf')] } },
      [],
    ]);
  });
});
