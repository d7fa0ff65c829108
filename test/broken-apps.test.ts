import { describe, expect, it } from 'vitest';
import { app, DONE, useCheckedProject, writes } from './support/checked-project.js';
import { chromiumPath } from './support/machine.js';
import { has, oneOfEach } from './support/needs.js';

const APP = 'src/App.tsx';
const HELLO = '<h1>Soups</h1>';
const HOOKS = "import { useEffect, useState } from 'react';";
const SHOP = 'export function Shop() {\n  return <p>Open</p>;\n}\n';
const WITH_SHOP = app('<Shop />', '', "import { Shop } from './Shop';");
const routes = (second: string) =>
  app(
    '<Routes><Route path="/" element={<Link to="/stock">Stock</Link>} /><Route path="/stock" element={<Stock />} /></Routes>',
    '',
    `import { Link, Route, Routes } from 'react-router'; function Stock() { return <p>{${second}}</p>; }`,
  );

/** The fault, the files that have it, the check that finds it, all that it says, and the files that fix it. */
const FAULTS: [string, Record<string, string>, string, RegExp, Record<string, string>?][] = [
  ['a syntax error', { [APP]: app(HELLO, 'const soups = ;') }, 'modules', /^src\/App\.tsx:3: Unexpected token$/],
  [
    'a missing file',
    { [APP]: WITH_SHOP },
    'modules',
    /^src\/App\.tsx:1: Cannot import "\.\/Shop"\. There is no such file\.$/,
    { 'src/Shop.tsx': SHOP },
  ],
  [
    'a missing package',
    { [APP]: app('<h1>{clsx("a")}</h1>', '', "import clsx from 'clsx';") },
    'modules',
    /^src\/App\.tsx:1: Cannot import "clsx"\. Install .*$/,
  ],
  [
    'missing CSS',
    { [APP]: app(HELLO, '', "import './soups.css';") },
    'modules',
    /^src\/App\.tsx:1: Cannot import "\.\/soups\.css"\. There is no such file\.$/,
    { 'src/soups.css': 'h1 { color: teal }' },
  ],
  [
    'a missing export',
    { 'src/Shop.tsx': SHOP.replace('export', 'export default'), [APP]: WITH_SHOP },
    'modules',
    /^src\/App\.tsx:1: src\/Shop\.tsx has no export named "Shop"\.$/,
    { 'src/Shop.tsx': SHOP },
  ],
  [
    'an icon that its package lacks',
    { [APP]: app('<Ladle2000 />', '', "import { Ladle2000 } from 'lucide-react';") },
    'modules',
    /^src\/App\.tsx:1: The package lucide-react has no export named "Ladle2000"\.$/,
  ],
  [
    'an error in a lazy module whose name has a space and an accent',
    {
      'src/Le café.tsx': 'export default () => <p>;',
      [APP]: app('<Cafe />', '', "import { lazy } from 'react'; const Cafe = lazy(() => import('./Le café'));"),
    },
    'modules',
    /^src\/Le café\.tsx:1: /,
    { 'src/Le café.tsx': 'export default () => <p>Open</p>;' },
  ],
  [
    'an unknown class in the CSS',
    { 'src/theme.css': '@import "tailwindcss";\nh1 { @apply text-nothing; }', [APP]: app(HELLO) },
    'modules',
    /^src\/theme\.css: .*text-nothing/,
    { 'src/theme.css': '@import "tailwindcss";' },
  ],
  [
    'a type error',
    { [APP]: app('<h1>{count}</h1>', "const count: number = 'three';") },
    'types',
    /^src\/App\.tsx:3: TS2322: Type 'string' is not assignable to type 'number'\.$/,
  ],
  [
    'a throw in render',
    { [APP]: app('<h1>{soups[0].name}</h1>', 'const soups: { name: string }[] = [];') },
    'page',
    /^src\/App\.tsx:4: The page \/ throws: .*reading 'name'\)$/,
  ],
  [
    'a throw in an effect',
    { [APP]: app(HELLO, "useEffect(() => { throw new Error('No ladle'); }, []);", HOOKS) },
    'page',
    /^src\/App\.tsx:3: The page \/ throws: .*No ladle$/,
  ],
  [
    'a type imported as a value',
    {
      'src/types.ts': 'export interface Soup {}\nexport const n = 1;',
      [APP]: app('<h1>{n}</h1>', 'const _: Soup = {};', "import { n, Soup } from './types';"),
    },
    'modules',
    /^src\/App\.tsx:1: "Soup" in src\/types\.ts is a type, so import it with `import type`\.$/,
  ],
  [
    'a throw inside React',
    { [APP]: app("<h1>{JSON.parse('{}')}</h1>") },
    'page',
    /^src\/App\.tsx:4: The page \/ throws: .*Objects are not valid as a React child[^\n]*$/,
  ],
  [
    'a crash on data that the app has stored',
    {
      [APP]: app(
        '<h1>{at.getFullYear()}</h1>',
        'const [at] = useState<Date>(localStorage.at ?? new Date()); useEffect(() => { localStorage.at = at; });',
        HOOKS,
      ),
    },
    'page',
    /^src\/App\.tsx:4: The page \/, when it is reloaded .* throws: .*getFullYear is not a function$/,
  ],
  [
    'endless reloads',
    { [APP]: app(HELLO, "useEffect(() => location.assign('/login'), []);", HOOKS) },
    'page',
    /^The page \/ does not stay loaded\. It keeps reloading itself\.$/,
  ],
  [
    'a link to no route',
    {
      [APP]: routes("'Leeks'")
        .replace('to="/stock"', 'to="/stok"')
        .replace('<Routes>', '<main>Soups<Routes>')
        .replace('</Routes>', '</Routes></main>'),
    },
    'page',
    /^The page \/stok, opened by its address, matches no route of the router\.$/,
  ],
  ['a spinner for ever', { [APP]: app('<p>Loading…</p>') }, 'page', /^The page \/ shows only that it is loading.*$/],
  [
    'an endless loop of effects',
    { [APP]: app('<h1>{n}</h1>', 'const [n, setN] = useState(0); useEffect(() => setN(n + 1));', HOOKS) },
    'page',
    /^src\/App\.tsx:3: The page \/ throws: .*Maximum update depth exceeded/,
  ],
  [
    'a crash on a second route',
    { [APP]: routes("JSON.parse('')") },
    'page',
    /^src\/App\.tsx:1: The page \/stock, opened by its address, throws: .*JSON input$/,
    { [APP]: routes("'Leeks'") },
  ],
  [
    'a component that is never imported',
    { 'src/Shop.tsx': SHOP, [APP]: app(HELLO) },
    'components',
    /^src\/Shop\.tsx: The app never imports this new component.*$/,
    { [APP]: WITH_SHOP },
  ],
  [
    'the starter page',
    { 'src/Shop.tsx': SHOP },
    'starter',
    /^src\/App\.tsx: The user still sees this starter screen.*\nsrc\/Shop\.tsx: The app never imports/,
    { [APP]: WITH_SHOP },
  ],
  [
    'lorem ipsum',
    { [APP]: app('<p>Lorem ipsum dolor sit amet</p>') },
    'placeholders',
    /^src\/App\.tsx:4: The user would see placeholder text: "Lorem ipsum.*$/,
  ],
];

describe.runIf(has('Chromium', chromiumPath))('on real Vite and Chromium', { timeout: 300_000 }, () => {
  const build = useCheckedProject();

  it.each(oneOfEach(FAULTS, ([, , check]) => check))(
    '%s is caught, and a scripted fix works',
    async (_, files, check, words, fix = { [APP]: app(HELLO) }) => {
      const { status, verdict, all, errors } = await build([writes(files), DONE, writes(fix), DONE]);

      expect(all('check_failed')).toMatchObject([{ name: check, output: expect.stringMatching(words) }]);
      expect({ status, verdict, errors }).toMatchObject({
        status: 'completed',
        verdict: { status: 'working', reasons: [], warnings: [], thumbnail: expect.stringMatching(/^data:image\//) },
        errors: [],
      });
    },
  );
});
