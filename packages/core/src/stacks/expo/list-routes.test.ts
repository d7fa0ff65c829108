import { expect, it } from 'vitest';
import { listRoutes } from './list-routes.js';

it("lists a route for each of Expo Router's screens, and for no other file", async () => {
  const screens = [
    '(tabs)/index.tsx',
    '(tabs)/my plants.tsx',
    'plant/[id]/index.tsx',
    'help/[...rest].tsx',
    'map.web.tsx',
  ];
  const others = ['_layout.tsx', '(tabs)/_layout.tsx', '+not-found.tsx', 'hello+api.ts', 'map.ios.tsx', 'notes.md'];
  const list = async () =>
    [...screens, ...others].map((name) => ({ path: `src/app/${name}` })).concat({ path: 'app/old.tsx' });
  expect(await listRoutes({ workspace: { files: { list }, preview: {} } })).toEqual([
    '/',
    '/my%20plants',
    '/plant/:id',
    '/help/:rest',
    '/map',
  ]);
});
