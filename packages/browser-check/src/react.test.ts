import { scriptedModel } from '@buildloop/core/testing';
import { describe, expect, it } from 'vitest';
import { realProject } from '../../../test/support/real-project.js';
import { callTool, hasChromium, messages, newBrowser, renderAt } from '../test/fixtures.js';

const APP = `import { Component, lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { createBrowserRouter, Link, RouterProvider } from 'react-router';

class Boundary extends Component<{ children: ReactNode }> {
  state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });
  render = () => (this.state.failed ? <p>Sorry</p> : this.props.children);
}
function Throws({ where }: { where: string }): ReactNode {
  throw new Error(where);
}
function EffectLoop() {
  const [count, setCount] = useState(0);
  useEffect(() => setCount(count + 1));
  return <p>{count}</p>;
}
function RenderLoop() {
  const [count, setCount] = useState(0);
  setCount(count + 1);
  return <p>{count}</p>;
}
function Notes() {
  const [notes, setNotes] = useState<string[]>([]);
  return (
    <form action={(data) => setNotes([...notes, String(data.get('note'))])}>
      <input name="note" aria-label="Note" />
      <input aria-label="Stuck" value="" onChange={() => {}} />
      <button>Add</button>
      {notes.map((note) => <p>{note}</p>)}
    </form>
  );
}
const Broken = lazy(() => import('./Broken'));

const routes = [
  { path: '/boundary', element: <Boundary><Throws where="under a boundary" /></Boundary> },
  { path: '/router', element: <Throws where="under the router" /> },
  { path: '/effect-loop', element: <EffectLoop /> },
  { path: '/render-loop', element: <RenderLoop /> },
  { path: '/null', element: null },
];
// The links lack keys, which React logs as an error.
const home = <>{[...routes, { path: '/missing' }].map(({ path }) => <Link to={path}>{path}</Link>)}<Notes /></>;
const router = createBrowserRouter([{ path: '/', element: home }, ...routes]);
createRoot(document.getElementById('root') as HTMLElement).render(
  location.pathname === '/broken' ? <Suspense><Broken /></Suspense> : <RouterProvider router={router} />,
);
`;

describe.runIf(hasChromium)('browserCheck on real Vite and React', { timeout: 400_000 }, () => {
  it('finds what React and its router catch or only log, and takes no warning for an error', async () => {
    const { builder } = await realProject(scriptedModel([]));
    await builder.projects.create({ projectId: 'app' });
    await builder.files.write('app', 'src/main.tsx', APP);
    await builder.files.write('app', 'src/Broken.tsx', 'export default () => <p>;');
    const { url } = await builder.projects.openPreview('app');
    const browser = newBrowser();

    const { pages } = await renderAt(browser, url);
    expect(pages.map((page) => [page.path, page.fault, messages(page)])).toEqual([
      ['/', undefined, []],
      ['/boundary', undefined, ['Error: under a boundary']],
      ['/router', undefined, ['Error: under the router']],
      ['/effect-loop', undefined, [expect.stringContaining('Maximum update depth exceeded')]],
      ['/render-loop', undefined, [expect.stringContaining('Too many re-renders')]],
      ['/null', 'blank', []],
      ['/missing', undefined, [expect.stringContaining('No route matches URL "/missing"')]],
    ]);
    for (const page of pages.slice(1, 4)) {
      expect(page.errors[0]?.frames.map((frame) => frame.url).join(), page.path).toContain('/src/main.tsx');
    }

    // Vite's overlay is no content, and its text is the cause.
    const [broken] = (await renderAt(browser, new URL('/broken', url).href)).pages;
    expect(broken?.fault).toBe('blank');
    expect(messages(broken)?.at(-1)).toContain('Transform failed');

    const steps = [
      { action: 'fill', target: 'Stuck', value: 'Lost' },
      { action: 'fill', target: 'Note', value: 'Call Ana' },
      { action: 'click', target: 'Add' },
      { action: 'reload' },
    ];
    const { output } = await callTool(browser, 'use_app', { steps }, { url });
    expect(output).toContain('1. fill "Stuck": NOTHING CHANGED.');
    expect(output).toContain('4. reload: GONE AFTER THE RELOAD: paragraph: Call Ana.\n\nNo errors.');
  });
});
