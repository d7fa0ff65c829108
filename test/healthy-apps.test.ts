import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { app, DONE, useCheckedProject, writes } from './support/checked-project.js';
import { chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';

const APP = 'src/App.tsx';
const HOOKS = "import { lazy, Suspense, useEffect, useRef, useState } from 'react';";
const LATER = 'const [ready, setReady] = useState(false); useEffect(() => void setTimeout(setReady, 1200, true), []);';
const only = (jsx: string, body = '', top = HOOKS) => ({ [APP]: app(jsx, body, top) });

/** `remote` is an origin that is not the preview's. */
const APPS: Record<string, (remote: string) => Record<string, string>> = {
  'a canvas and nothing else': () =>
    only(
      '<canvas ref={canvas} width={340} height={300} />',
      `const canvas = useRef<HTMLCanvasElement>(null);
      useEffect(() => {
        let frame = requestAnimationFrame(function draw(time) {
          canvas.current?.getContext('2d')?.fillRect((time / 10) % 340, 100, 20, 20);
          frame = requestAnimationFrame(draw);
        });
        return () => cancelAnimationFrame(frame);
      }, []);`,
    ),
  'a spinner first': () =>
    only(
      'ready ? <h1>Tides</h1> : <div className="size-8 animate-spin rounded-full border-4 border-t-transparent" />',
      LATER,
    ),
  'nothing at first': () => only('ready ? <h1>Tides</h1> : null', LATER),
  'remote fonts and images': (remote) => ({
    'src/fonts.css': `@import url("${remote}/fonts.css");\n@font-face { font-family: Far; src: url("${remote}/far.woff2") }\nh1 { font-family: Far }`,
    ...only(
      `<main><h1>Harbours</h1><img alt="Bergen" src="${remote}/bergen.jpg" /></main>`,
      '',
      "import './fonts.css';",
    ),
  }),
  'a to-do list': () =>
    only(
      `<main><h1>TODO</h1><input placeholder="Your text here" readOnly /><ul>{todos.map((todo) => <li key={todo}>{todo}</li>)}</ul></main>`,
      `// TODO: add due dates\n const [todos] = useState(['Buy leeks', 'Call the plumber']);`,
    ),
  'a board with a TODO column': () =>
    only(`<main>{['TODO', 'DOING', 'DONE'].map((name) => <h2 key={name}>{name}</h2>)}<p>TODO: {2} cards</p></main>`),
  'a drawing in SVG': () =>
    only('<svg viewBox="0 0 10 10" width="300"><circle cx="5" cy="5" r="4" fill="teal" /></svg>'),
  'a clock that renders for ever, and a list without keys': () =>
    only(
      '<p>{[now, now].map((time) => <b>{time}</b>)}</p>',
      'const [now, setNow] = useState(0); useEffect(() => { const timer = setInterval(() => setNow(Date.now()), 20); return () => clearInterval(timer); }, []);',
    ),
  'lazy routes, a redirect and a barrel file': () => ({
    'src/parts/Badge.tsx': 'export const Badge = () => <b>New</b>;\nexport type Size = 1 | 2;',
    'src/parts/index.ts': "export * from './Badge';\nexport { Badge as default, type Size } from './Badge';",
    'src/pages/Über uns.tsx': "import Mark, { Badge } from '@/parts';\nexport default () => <p><Mark /><Badge /></p>;",
    ...only(
      `<Suspense><Link to="/about">About</Link><a href="#top">Top</a><Routes>
        <Route path="/" element={<Navigate to="/home" />} /><Route path="/home" element={<h1>Home</h1>} /><Route path="/about" element={<About />} />
      </Routes></Suspense>`,
      '',
      `${HOOKS} import { Link, Navigate, Route, Routes } from 'react-router'; const About = lazy(() => import('./pages/Über uns'));`,
    ),
  }),
  'JSON, raw text, an image, a CSS module and a glob': () => ({
    'src/menu.json': '{ "soup": "Leek" }',
    'src/story.txt': 'Since 1987',
    'src/pot.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><rect width="2" height="2"/></svg>',
    'src/menu.module.css': '.title { color: teal }',
    'src/cards/Leek.tsx': 'export default () => <p>Leek</p>;',
    ...only(
      '<h1 className={styles.title}><img alt="" src={pot} />{soup} {story} {Object.keys(cards)}</h1>',
      "const cards = import.meta.glob('./cards/*.tsx');",
      "import { soup } from './menu.json'; import story from './story.txt?raw'; import pot from './pot.svg'; import styles from './menu.module.css';",
    ),
  }),
  'a plain page without React, saved with a BOM and CRLF': () => ({
    'index.html':
      '\uFEFF<!doctype html>\r\n<!-- <script type="module" src="/src/gone.ts"></script> -->\r\n<h1></h1>\r\n<script type="module" src="./src/plain.ts"></script>',
    'src/plain.ts': "\uFEFFdocument.querySelector('h1')?.append('Crêpes');\r\n",
  }),
};

async function remoteOrigin() {
  const asked: unknown[] = [];
  const server = createServer((request, response) => response.end(String(asked.push(request.url))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { asked, origin: `http://127.0.0.1:${(server.address() as { port: number }).port}` };
}

describe.runIf(has('Chromium', chromiumPath))(
  'on real Vite and Chromium, there is no alarm for',
  { timeout: 300_000 },
  () => {
    const build = useCheckedProject();

    async function expectNoAlarm(step: { calls: { name: string; input: Record<string, unknown> }[] }) {
      const { status, verdict, all, errors } = await build([step, DONE]);
      const complaints = all('tool_result').filter(
        ({ isError, output }) => isError || output.includes('<compile_errors>'),
      );
      expect([...complaints, ...all('check_failed'), ...errors]).toEqual([]);
      expect({ status, verdict }).toMatchObject({ status: 'completed', verdict: { status: 'working', warnings: [] } });
    }

    it.each(Object.keys(APPS))('%s', async (name) => {
      const { origin, asked } = await remoteOrigin();
      await expectNoAlarm(writes(APPS[name](origin)));
      expect(asked).toEqual([]);
    });

    it('a call to a remote API that nothing catches, which is only unverified', async () => {
      const { origin, asked } = await remoteOrigin();
      const body = `const [rate, setRate] = useState('…'); useEffect(() => { fetch('${origin}/rate').then((reply) => reply.text()).then(setRate); }, []);`;
      const { verdict, all } = await build([writes(only('<h1>Rate: {rate}</h1>', body)), DONE]);
      expect([verdict, all('check_failed'), asked]).toMatchObject([
        { status: 'unverified', warnings: [expect.stringContaining(origin)] },
        [],
        [],
      ]);
    });

    it('an app straight after a package install', async () => {
      const top = "import { create } from 'zustand'; const useCount = create(() => ({ count: 3 }));";
      const { calls } = writes(only('<h1>{useCount().count} bowls</h1>', '', top));
      await expectNoAlarm({ calls: [{ name: 'install_packages', input: { packages: ['zustand'] } }, ...calls] });
    });
  },
);
