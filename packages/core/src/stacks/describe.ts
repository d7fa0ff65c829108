// What the model is told of a project's stack. All of it comes from the project's own files.
import { posix } from 'node:path';
import type { Source } from '../files/source.js';
import { FIRST_MIGRATION } from '../ports/project-paths.js';
import { head } from '../text/clip.js';
import { majorOf, rangeOf } from './manifest.js';
import type { Profile } from './profile.js';
import { kitNote } from './vite/kit.js';
import { canTakeBackend } from './vite/stack.js';

const MAX_PACKAGES = 80;
const MAX_SCRIPT_CHARS = 200;
const MAX_ENTRY_FILES = 5;

/** Those that shape all the code, by package. */
const HEADLINES = {
  ...{ next: 'Next.js', astro: 'Astro', nuxt: 'Nuxt', '@sveltejs/kit': 'SvelteKit', expo: 'Expo SDK', vite: 'Vite' },
  ...{
    react: 'React',
    vue: 'Vue',
    svelte: 'Svelte',
    'solid-js': 'Solid',
    '@angular/core': 'Angular',
    express: 'Express',
  },
  ...{ typescript: 'TypeScript', tailwindcss: 'Tailwind CSS' },
};
/** Where an app may keep its data already. */
const SERVICES = {
  ...{
    '@supabase/supabase-js': 'Supabase',
    firebase: 'Firebase',
    convex: 'Convex',
    appwrite: 'Appwrite',
    pocketbase: 'PocketBase',
  },
  ...{ '@prisma/client': 'Prisma', 'drizzle-orm': 'Drizzle', mongoose: 'MongoDB' },
};
const ENTRY_FILE =
  /^(?:src\/)?(?:app\/(?:_?layout|page|index)|pages\/(?:_app|index)|main|App|server)\.(?:[jt]sx?|mjs|vue|svelte|astro)$/;

/** The files to show with a project's first prompt: its manifest, its type's, and those at which the app begins. */
export function keyFilesOf(given: readonly string[], profile: Profile | undefined, paths: Iterable<string>): string[] {
  if (!profile) return [...given];
  const { folder, has } = profile;
  const entries = [...paths].map((path) => posix.relative(folder, path)).filter((path) => ENTRY_FILE.test(path));
  const ofApp = ['package.json', ...given.filter(has), ...entries.sort().slice(0, MAX_ENTRY_FILES)];
  return [...new Set([...ofApp.map((path) => posix.join(folder, path)), ...given])];
}

export async function describeStack(
  profile: Profile,
  source: Source,
  { mayAddBackend }: { mayAddBackend: boolean },
): Promise<string> {
  const { folder, root, manifest, manager } = profile;
  const withMajor = (name: string, title = name): string => [title, majorOf(manifest, name) || ''].join(' ').trim();
  const headlines = Object.entries(HEADLINES).flatMap(([name, title]) =>
    rangeOf(manifest, name) ? withMajor(name, title) : [],
  );
  const others = Object.keys(manifest.dependencies).filter((name) => !Object.hasOwn(HEADLINES, name));
  const more = others.length > MAX_PACKAGES ? `, and ${others.length - MAX_PACKAGES} more in package.json` : '';
  const scripts = ['dev', 'start', 'build', 'typecheck', 'test'].flatMap((name) =>
    manifest.scripts[name] ? `${name} (${head(manifest.scripts[name], MAX_SCRIPT_CHARS)})` : [],
  );
  const lines = [
    headlines.length > 0 && `${headlines.join(', ')}.`,
    folder !== '.' &&
      `The app is in ${folder}/${root === folder ? '' : ', in a workspace'}. The paths in these notes are from there, and those in your calls from the project's root.`,
    others.length > 0 &&
      `Installed: ${others
        .slice(0, MAX_PACKAGES)
        .map((name) => withMajor(name))
        .join(', ')}${more}.`,
    `The package manager is ${manager.name}.${scripts.length > 0 ? ` Scripts: ${scripts.join(', ')}.` : ''}`,
    await aliasNote(profile, source),
    dataNote(profile, mayAddBackend),
    ...(profile.framework === 'expo' ? expoNotes(profile) : webNotes(profile)),
    profile.framework === 'vite' && (await kitNote(folder, source)),
  ];
  return lines.flatMap((line) => (line ? `- ${line}` : [])).join('\n');
}

type Note = string | false | undefined;

async function aliasNote({ folder }: Profile, source: Source): Promise<Note> {
  for (const name of ['tsconfig.json', 'tsconfig.app.json', 'jsconfig.json']) {
    const text = new TextDecoder().decode(await source.read(posix.join(folder, name)));
    const [, alias, target] = /"([@~]\/)\*"\s*:\s*\[\s*"(?:\.\/)?([\w/-]{0,50})\*"/.exec(text) ?? [];
    if (alias) return `"${alias}" is an alias for ${target ? `"${target}"` : "the app's folder"}.`;
  }
  return undefined;
}

function dataNote(profile: Profile, mayAddBackend: boolean): Note {
  const { manifest, framework, has } = profile;
  if (has(FIRST_MIGRATION)) return undefined;
  const services = Object.entries(SERVICES).flatMap(([name, title]) => (rangeOf(manifest, name) ? title : []));
  const noTool = mayAddBackend && !canTakeBackend(profile) ? ' add_backend does not work in this project.' : '';
  if (services.length > 0)
    return `It uses ${services.join(' and ')} for its data. Keep to that. You cannot change a hosted service's schema or settings, so write what is needed, such as a migration, and tell the user to apply it.${noTool}`;
  if (framework === 'expo') {
    const how = has('src/lib/use-stored.ts')
      ? 'with useStored from "@/lib/use-stored", which saves to AsyncStorage and is shared by all screens'
      : 'on the device';
    return `It lists no backend. Unless its code calls one, keep the user's data ${how}.`;
  }
  const isOnlyPages = framework === 'vite' && has('index.html');
  return (
    (isOnlyPages
      ? "It lists no backend. Unless its code calls one, keep one person's data in localStorage, so that it survives a reload."
      : '') + noTool
  ).trim();
}

function webNotes({ manifest, framework, has }: Profile): Note[] {
  const tailwind = majorOf(manifest, 'tailwindcss') ?? 0;
  const config = ['ts', 'js', 'cjs', 'mjs'].map((ending) => `tailwind.config.${ending}`).find(has);
  const hasTokens = has('src/theme.css') && tailwind >= 4;
  return [
    ['react-router-dom', 'react-router']
      .filter((name) => rangeOf(manifest, name))
      .map((name) => `Import the router from "${name}".`)[0],
    (majorOf(manifest, 'lucide-react') ?? 0) >= 1 && 'lucide-react has the icons, and no brand logos.',
    rangeOf(manifest, 'typescript') && 'Import types with `import type`.',
    tailwind >= 4 && !config && 'Tailwind has no config file: its theme is in CSS.',
    tailwind === 3 &&
      `Tailwind's theme is in ${config ?? 'its config file'}. It has no @theme, and its CSS begins with @tailwind directives.`,
    hasTokens &&
      'The design tokens are in src/theme.css, and each becomes a class: --color-primary gives bg-primary, text-primary and so on.',
    hasTokens &&
      has('src/App.tsx') &&
      'Screens go in src/pages, parts in src/components, and state and data in src/lib. src/App.tsx puts them on screen, so write it last. The title is in index.html.',
    has('components.json') && 'It uses shadcn/ui. Use the components that it has before you write one.',
    framework === 'next' &&
      (has('app/layout.tsx') || has('src/app/layout.tsx') || has('app/layout.js') || has('src/app/layout.js')) &&
      'It uses the App Router. A component with state, effects or handlers needs "use client".',
  ];
}

function expoNotes({ manifest, has }: Profile): Note[] {
  const app = has('app/_layout.tsx') || has('app/_layout.js') ? 'app' : 'src/app';
  const leftOvers = ['src/app/(tabs)/ideas.tsx', 'src/app/tips.tsx', 'src/components/Card.tsx'].filter(has);
  const hasOwnTabs = (majorOf(manifest, 'expo-router') ?? 0) >= 57 && !rangeOf(manifest, '@react-navigation/native');
  return [
    rangeOf(manifest, 'expo-router') &&
      `Expo Router makes each file in ${app} a screen, which needs a default export. Keep all other code out of that folder. Open one, such as ${app}/plant/[id].tsx, with router.push, and read its parameters with useLocalSearchParams.`,
    has(`${app}/(tabs)/_layout.tsx`) &&
      `Tabs are in ${app}/(tabs), each with a Tabs.Screen in its _layout.tsx, and index.tsx opens first. A screen left there still shows as a tab. Any other screen opens over the tabs.`,
    hasOwnTabs &&
      'Import Tabs from "expo-router/js-tabs", the rest from "expo-router", and nothing from @react-navigation.',
    rangeOf(manifest, '@expo/vector-icons') && 'For icons, import Ionicons from "@expo/vector-icons/Ionicons".',
    has('src/theme.ts') &&
      'The design tokens are in src/theme.ts. Parts go in src/components, and state and data in src/lib.',
    has('src/components/Screen.tsx') &&
      'Screen keeps inside the safe area and scrolls. A FlatList goes in place of it, never inside it.',
    has('src/app/tips.tsx') &&
      `For a new app, delete what you have not reused of the starter: ${leftOvers.join(', ')}.`,
  ];
}
