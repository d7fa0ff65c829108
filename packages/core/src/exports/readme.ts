// What an export says of how to run it.
import { posix } from 'node:path';
import type { Profile } from '../stacks/profile.js';
import { shellQuote } from '../text/shell-quote.js';

/** A project that lists one of these has a server of its own making, which no build holds. */
const SERVER_PACKAGES = ['express', 'fastify', 'koa', 'hono', '@nestjs/core', '@hapi/hapi', 'socket.io', 'ws'];

/** For a project with no backend of ours. */
export function leftOutServer(profile: Profile | undefined): string | undefined {
  const name = SERVER_PACKAGES.find((each) => profile?.manifest.dependencies[each]);
  const sign = name
    ? `lists ${name}`
    : /^(?:node|tsx|bun|nodemon)\s/.test(profile?.script?.command ?? '') && 'is served by a script';
  return sign ? `The project ${sign}, so it may have a server of its own. This build holds only its pages.` : undefined;
}

export function sourceReadme(profile: Profile, { lacksKeys }: { lacksKeys: boolean }): string {
  const { root, folder, script, framework, manifest } = profile;
  const { name: manager } = profile.manager;
  const enter = (from: string, to: string): string | false =>
    from !== to && `cd ${shellQuote(posix.relative(from, to))}`;
  const start = script && `${manager} ${script.name === 'start' ? 'start' : 'run dev'}`;
  return paragraphs(
    '# Running this app',
    'It needs Node 20.19 or later.',
    shell(enter('.', root), `${manager} install`, enter(root, folder), start ?? false),
    framework === 'expo' && 'Then press `w` to open it in a browser.',
    lacksKeys && 'Its env files have no private values. Fill those in first.',
    manifest.scripts.build && `\`${manager} run build\` builds it for production.`,
  );
}

export function pagesReadme(profile: Profile | undefined): string {
  return paragraphs(
    '# Deploying this site',
    'Upload these files to the root of a static host. To try them first:',
    shell('npx serve --single'),
    `A link to an inner page works if the host answers an unknown path with \`index.html\`. These files ask it to.

| Host | Goes by |
|---|---|
| Netlify | \`_redirects\` |
| Vercel | \`vercel.json\` |
| GitHub Pages | \`404.html\` |
| Surge | \`200.html\` |
| Cloudflare | its single-page mode. Delete \`_redirects\` and \`404.html\` |
| nginx | \`try_files $uri /index.html;\` in its settings |`,
    leftOutServer(profile),
  );
}

export function serverReadme(variables: string[]): string {
  return paragraphs(
    '# Running this app',
    'It needs Node 20.19 or later, and a PostgreSQL database of version 13 or later. There is nothing to install.',
    shell('export DATABASE_URL=postgres://user:password@localhost:5432/app', 'npm start'),
    'It applies `server/migrations`, and serves `dist` and `/api` on `PORT`, or 3000. Serve it over HTTPS anywhere but on localhost, since its sign-in cookie is sent no other way.',
    'Only `dist` may be public. A static host can serve that, but cannot run the server. Any binary in `node_modules` suits only the system that built it.',
    variables.length > 0 && `These files have none of its variables, so set them: ${variables.join(', ')}.`,
  );
}
export const STATIC_README: string = paragraphs(
  '# Deploying this site',
  'Upload these files to the root of a static host. To try them first:',
  shell('npx serve'),
);

export function nextReadme({ manager: { name }, folder, root }: Profile): string {
  return paragraphs(
    '# Running this app',
    'It is a Next.js server, built already, and needs Node 20.9 or later. A static host cannot run it. Give it its keys as variables.',
    folder !== root && `It is part of a workspace, so first put these files in \`${folder}\` of the project's source.`,
    shell(`${name} install`, 'npx next start'),
  );
}

function paragraphs(...texts: (string | false | undefined)[]): string {
  return `${texts.filter(Boolean).join('\n\n')}\n`;
}

function shell(...lines: (string | false)[]): string {
  return ['```sh', ...lines.filter(Boolean), '```'].join('\n');
}
