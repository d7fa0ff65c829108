// What an export says of how to run it.
import { z } from 'zod';

/** A project that lists one of these has a server of its own making, which no build holds. */
const SERVER_PACKAGES = ['express', 'fastify', 'koa', 'hono', '@nestjs/core', '@hapi/hapi', 'socket.io', 'ws'];

const names = z.record(z.string(), z.unknown()).catch({});
const manifestSchema = z.object({ scripts: names, dependencies: names });

export type Manifest = Record<'scripts' | 'dependencies', Record<string, unknown>>;

/** A `package.json` that cannot be read says nothing. */
export function manifestIn(bytes: Uint8Array | undefined): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    return { scripts: {}, dependencies: {} };
  }
}

/** For a project with no backend of ours. */
export function leftOutServer({ dependencies }: Manifest): string | undefined {
  const name = SERVER_PACKAGES.find((each) => each in dependencies);
  return name && `The project lists ${name}, so it may have a server of its own. This build holds only its pages.`;
}

export function sourceReadme({ scripts, dependencies }: Manifest, { lacksKeys }: { lacksKeys: boolean }): string {
  const start = 'dev' in scripts ? 'npm run dev' : 'start' in scripts && 'npm start';
  return paragraphs(
    '# Running this app',
    'It needs Node 20.19 or later.',
    shell('npm install', start),
    'expo' in dependencies && 'Then press `w` to open it in a browser.',
    lacksKeys && 'Its env files have no private values. Fill those in first.',
    'build' in scripts && '`npm run build` builds it for production.',
  );
}

export function pagesReadme(manifest: Manifest): string {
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
    leftOutServer(manifest),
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

function paragraphs(...texts: (string | false | undefined)[]): string {
  return `${texts.filter(Boolean).join('\n\n')}\n`;
}

function shell(...lines: (string | false)[]): string {
  return ['```sh', ...lines.filter(Boolean), '```'].join('\n');
}
