// Projects as users bring them. A scaffold is made by its own tool, and the others are written here.
import { execFile } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

const run = (cwd, command) => promisify(execFile)('bash', ['-c', command], { cwd, env: { ...process.env, CI: '1' } });
const scaffold = (tool) => (parent) => run(parent, `npx --yes ${tool}`);

/** `then` is run in the project, to give it a real lock file. */
const written = (files, then) => async (parent) => {
  for (const [name, content] of Object.entries(files)) {
    const path = join(parent, 'app', name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  }
  if (then) await run(join(parent, 'app'), then);
};

/** Each edit is a page with one button. `fault` is a statement that its click runs first. */
const react = (top) => (fault) =>
  `${top}
import { useState } from 'react';

export default function Page() {
  const [count, setCount] = useState(0);
  return <main><h1>Trays</h1><button type="button" onClick={() => { ${fault} setCount(count + 1); }}>Trays sown: {count}</button></main>;
}
`;
const script = (top) => (fault) =>
  `${top}
let count = 0;
const button = document.body.appendChild(document.createElement('button'));
button.textContent = 'Trays sown: 0';
button.onclick = () => { ${fault} button.textContent = \`Trays sown: \${++count}\`; };
`;
const html = (entry) =>
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Trays</title></head><body><h1>Seed trays</h1><div id="root"></div><script type="module" src="${entry}"></script></body></html>`;

const PLAIN_VITE = {
  'package.json': { type: 'module', scripts: { dev: 'vite', build: 'vite build' }, devDependencies: { vite: '^8' } },
  'index.html': html('/main.js'),
  'main.js': '',
};
const withManager = (name, files, then) => ({
  name,
  make: written({ ...PLAIN_VITE, ...files }, then),
  page: 'main.js',
  edit: script(''),
});

const LOVABLE = {
  'package.json': {
    name: 'vite_react_shadcn_ts',
    type: 'module',
    scripts: { dev: 'vite', build: 'vite build' },
    dependencies: { '@supabase/supabase-js': '~2.50', react: '^18.3', 'react-dom': '^18.3', 'react-router-dom': '^6' },
    devDependencies: {
      ...{ '@types/react': '^18', '@types/react-dom': '^18', '@vitejs/plugin-react-swc': '^3', typescript: '^5' },
      ...{ autoprefixer: '^10', postcss: '^8', tailwindcss: '^3.4', vite: '^5.4' },
    },
  },
  'bun.lockb': 'A stale lock file',
  '.env': 'VITE_SUPABASE_URL="https://trays.invalid"\r\nVITE_SUPABASE_PUBLISHABLE_KEY="public-0123456789"\r\n',
  'components.json': { style: 'default' },
  'index.html': html('/src/main.tsx'),
  'postcss.config.js': 'export default { plugins: { tailwindcss: {}, autoprefixer: {} } };',
  'tailwind.config.ts': "export default { content: ['./src/**/*.tsx'] };",
  'tsconfig.json': { files: [], references: [{ path: './tsconfig.app.json' }] },
  'tsconfig.app.json': {
    compilerOptions: {
      ...{ jsx: 'react-jsx', module: 'esnext', moduleResolution: 'bundler', target: 'es2020', skipLibCheck: true },
      ...{ noEmit: true, types: ['vite/client'], paths: { '@/*': ['./src/*'] } },
    },
    include: ['src'],
  },
  'vite.config.ts': `import path from 'node:path';
import react from '@vitejs/plugin-react-swc';
export default { server: { host: '::', port: 8080 }, plugins: [react()], resolve: { alias: { '@': path.resolve('src') } } };`,
  'src/index.css': '@tailwind base;\n@tailwind utilities;\n',
  'src/integrations/supabase/client.ts': `import { createClient } from '@supabase/supabase-js';
export const supabase = createClient(import.meta.env.VITE_SUPABASE_URL, import.meta.env.VITE_SUPABASE_PUBLISHABLE_KEY);`,
  'src/pages/Index.tsx': 'export default () => <h1 className="text-xl">Welcome</h1>;',
  'src/main.tsx': `import { createRoot } from 'react-dom/client';
import { BrowserRouter, Route, Routes } from 'react-router-dom';
import Index from '@/pages/Index';
import './index.css';
createRoot(document.getElementById('root')!).render(<BrowserRouter><Routes><Route path="/" element={<Index />} /></Routes></BrowserRouter>);`,
};

export const PROJECTS = [
  {
    name: 'create-vite',
    isQuick: true,
    make: scaffold('create-vite@9 app --template react-ts --no-interactive'),
    page: 'src/App.tsx',
    edit: react(''),
  },
  {
    name: 'create-next-app',
    async make(parent) {
      await scaffold('create-next-app@16 app --yes --skip-install --disable-git')(parent);
      // Its fonts come from Google at each build, and the result must not depend on that.
      const layout = join(parent, 'app/app/layout.tsx');
      const fonts = 'const Geist = (font: { variable: string; subsets: string[] }) => font, Geist_Mono = Geist;';
      await writeFile(layout, (await readFile(layout, 'utf8')).replace(/import .*next\/font\/google";/, fonts));
    },
    page: 'app/page.tsx',
    edit: react("'use client';"),
    built: '.next/BUILD_ID',
  },
  {
    name: 'create-expo-app',
    make: scaffold('create-expo-app@latest app --yes --no-install'),
    page: 'src/app/index.tsx',
    edit: (fault) => `import { useState } from 'react';
import { Pressable, Text } from 'react-native';

export default function Page() {
  const [count, setCount] = useState(0);
  return <Pressable role="button" style={{ marginTop: 200 }} onPress={() => { ${fault} setCount(count + 1); }}><Text>Trays sown: {count}</Text></Pressable>;
}
`,
  },
  {
    name: 'Astro',
    make: written({
      'package.json': {
        type: 'module',
        scripts: { dev: 'astro dev', build: 'astro build' },
        dependencies: { astro: '^5' },
      },
      'src/pages/index.astro': '<html lang="en"><head><title>Trays</title></head><body><h1>Astro</h1></body></html>',
    }),
    page: 'src/pages/index.astro',
    edit: (fault) =>
      `<html lang="en"><head><title>Trays</title></head><body><h1>Trays</h1><script>${script('')(fault)}</script></body></html>`,
  },
  {
    name: 'pnpm workspace',
    isQuick: true,
    make: written(
      {
        'package.json': { private: true, scripts: { dev: 'pnpm --filter web dev' } },
        'pnpm-workspace.yaml': 'packages: [apps/*, packages/*]\n',
        'packages/words/package.json': { name: 'words', type: 'module', exports: './index.js' },
        'packages/words/index.js': "export const title = 'Trays';",
        'apps/web/package.json': { ...PLAIN_VITE['package.json'], name: 'web', dependencies: { words: 'workspace:*' } },
        'apps/web/index.html': html('/main.js'),
        'apps/web/main.js': '',
      },
      'npx --yes pnpm@10 install --lockfile-only',
    ),
    page: 'apps/web/main.js',
    edit: script("import { title } from 'words';\ndocument.title = title;"),
  },
  {
    name: 'Lovable export',
    make: written(LOVABLE, 'npm install --package-lock-only'),
    page: 'src/pages/Index.tsx',
    edit: react("import '@/integrations/supabase/client';"),
  },
  {
    name: 'own server',
    isQuick: true,
    make: written({
      'package.json': { scripts: { dev: 'node server.js', build: 'mkdir -p dist && cp index.html main.js dist' } },
      'index.html': html('/main.js'),
      'main.js': '',
      'server.js': `const { readFileSync } = require('node:fs');
require('node:http').createServer(({ url }, response) => {
  if (url === '/api/trays') return response.setHeader('content-type', 'application/json').end('[]');
  const [type, file] = url === '/main.js' ? ['text/javascript', 'main.js'] : ['text/html', 'index.html'];
  response.setHeader('content-type', type).end(readFileSync(file));
}).listen(process.env.PORT ?? 3000);`,
    }),
    page: 'main.js',
    edit: script("await (await fetch('/api/trays')).json();"),
  },
  withManager('Yarn 1', {}, 'npx --yes yarn@1 install --registry "$(npm config get registry)"'),
  withManager('Yarn 4', { 'package.json': { ...PLAIN_VITE['package.json'], packageManager: 'yarn@4.9.2' } }),
  withManager('Bun', {}, 'npx --yes bun@1 install --lockfile-only'),
  withManager(
    'outdated peer range',
    { 'package.json': { ...PLAIN_VITE['package.json'], dependencies: { react: '^19', 'react-day-picker': '8.10.1' } } },
    'npm install --package-lock-only --legacy-peer-deps',
  ),
];
