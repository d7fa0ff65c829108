// A production build, as `projects.build()` gives it to a host that deploys it elsewhere.
import { unescape as decodePath } from 'node:querystring';
import { foldersAbove } from '../files/paths.js';
import type { Build } from '../live/production-build.js';
import type { ProjectFile } from '../ports/sandbox.js';
import type { Profile } from '../stacks/profile.js';
import { PAGES_FOLDER } from '../stacks/release/layout.js';
import { nextReadme, pagesReadme, STATIC_README, serverReadme } from './readme.js';

/** A route that can be a folder anywhere. */
const PLAIN_ROUTE = /^(?:\/[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]{0,59}){1,8}$/u;

/** `routes` are those that the app is known to have. Each gets a page, which works on a host that has no fallback at all. `variables` are the names that its server is given. */
export function deployable(
  { pages, server }: Build,
  profile: Profile | undefined,
  { routes, variables }: { routes: string[]; variables: string[] },
): ProjectFile[] {
  if (server) {
    const inFolder = pages.map((file) => ({ ...file, path: `${PAGES_FOLDER}/${file.path}` }));
    return withMore([...inFolder, ...server], { 'README.md': serverReadme(variables) });
  }
  if (profile && pages.some(({ path }) => path === '.next/BUILD_ID'))
    return withMore(pages, { 'README.md': nextReadme(profile) });
  const index = pages.find(({ path }) => path === 'index.html')?.bytes;
  // These two make a page for each route themselves.
  if (!index || profile?.framework === 'next' || profile?.framework === 'astro')
    return withMore(pages, { 'README.md': STATIC_README });
  const paths = new Set(pages.map(({ path }) => path));
  const unbuilt = routes
    .map((route) => decodePath(route).replace(/(?<=.)\/$/, ''))
    .filter((route) => PLAIN_ROUTE.test(route) && !paths.has(`${route.slice(1)}.html`));
  return withMore(pages, {
    ...Object.fromEntries(unbuilt.map((route) => [`${route.slice(1)}/index.html`, index])),
    '200.html': index,
    '404.html': index,
    _redirects: '/* /index.html 200\n',
    'vercel.json': `${JSON.stringify({ rewrites: [{ source: '/(.*)', destination: '/index.html' }] })}\n`,
    'README.md': pagesReadme(profile),
  });
}

/** The app's own files stay as they are. */
function withMore(files: ProjectFile[], more: Record<string, string | Uint8Array>): ProjectFile[] {
  const taken = new Set(files.map(({ path }) => path));
  const added = Object.entries(more).filter(([path]) => ![path, ...foldersAbove(path)].some((name) => taken.has(name)));
  return [...files, ...added.map(([path, content]) => ({ path, bytes: Buffer.from(content) }))];
}
