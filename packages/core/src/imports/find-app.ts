// Finds the one app among imported files, or says why there is none to run.
import { posix } from 'node:path';
import type { Source } from '../files/source.js';
import { BuildloopError } from '../protocol/errors.js';
import { manifestIn, rangeOf } from '../stacks/manifest.js';
import { isSupported } from '../stacks/package-manager.js';
import { onlyCompiles, type Profile, profileAt, UnreadableManifest } from '../stacks/profile.js';

/** Past this many, the app's folder must be given. */
const MAX_MANIFESTS = 500;
const NAMED = 10;
const NEVER_THE_APP = /(?:^|\/)(?:\.[^/]+|examples?|fixtures?|__\w+__|tests?|e2e|templates?|dist|build|vendor)\//;

/** Other languages' projects, by a file that marks them. */
const OTHER_KINDS = {
  ...{
    'requirements.txt': 'Python',
    'pyproject.toml': 'Python',
    Gemfile: 'Ruby',
    'go.mod': 'Go',
    'Cargo.toml': 'Rust',
  },
  ...{ 'composer.json': 'PHP', 'pubspec.yaml': 'Flutter', 'deno.json': 'Deno', 'index.html': 'plain HTML' },
};

const refusal = (why: string): BuildloopError => new BuildloopError('unsupported_project', why);

/** The one folder that holds all of some paths, as a downloaded zip has. It ends in a slash, or is empty. */
export function wrapperOf(paths: string[]): string {
  const [first = ''] = paths;
  let wrapper = '';
  for (const name of first.split('/').slice(0, -1)) {
    if (!paths.every((path) => path.startsWith(`${wrapper}${name}/`))) break;
    wrapper += `${name}/`;
  }
  return wrapper;
}

/** Throws `unsupported_project`. `given` is the folder that the caller has chosen. */
export async function findApp(source: Source, given?: string): Promise<Profile> {
  try {
    const app = given === undefined ? await search(source) : await chosen(source, given);
    const why = whyUnsupported(app);
    if (why) throw refusal(why);
    return app;
  } catch (error) {
    throw error instanceof UnreadableManifest ? refusal(error.message) : error;
  }
}

function chosen(source: Source, given: string): Promise<Profile> {
  const folder = posix.normalize(given).replace(/\/$/, '');
  if (source.paths.has(posix.join(folder, 'package.json'))) return profileAt(source, folder);
  throw refusal(`app: there is no package.json in ${given}.`);
}

async function search(source: Source): Promise<Profile> {
  const { paths } = source;
  const top = paths.has('package.json') ? await profileAt(source, '.') : undefined;
  const isWorkspace = top?.manifest.hasWorkspaces || paths.has('pnpm-workspace.yaml');
  if (top && (top.framework !== 'other' || (top.script && !isWorkspace))) return top;

  const manifests = [...paths].filter((path) => path.endsWith('/package.json'));
  if (manifests.length > MAX_MANIFESTS)
    throw refusal(`It has over ${MAX_MANIFESTS} packages. Set the app option to the folder of the app to run.`);
  const usual = manifests.filter((path) => !NEVER_THE_APP.test(path));
  const inner: Profile[] = [];
  for (const path of (usual.length > 0 || top ? usual : manifests).sort())
    inner.push(await profileAt(source, posix.dirname(path)));
  const serving = inner.filter(({ script }) => script && !onlyCompiles(script.command));
  // An API beside the pages is not what a preview shows.
  const withPages = serving.filter(({ framework }) => framework !== 'other');
  const apps = withPages.length > 0 ? withPages : serving;
  const words =
    manifestIn(await source.read('package.json'))
      .scripts.dev?.split(/[\s="']+/)
      .map((word) => word.replace(/^\.\/|\.{3}$/g, '')) ?? [];
  const named = apps.filter(
    ({ folder, manifest }) => words.includes(folder) || words.includes(manifest.name ?? folder),
  );
  const [app, another] = named.length === 1 ? named : apps;
  if (another) {
    const folders = apps.slice(0, NAMED).map(({ folder }) => folder);
    throw refusal(
      `It has ${apps.length} apps: ${folders.join(', ')}. Set the app option to the folder of the app to run.`,
    );
  }
  const only = app ?? top ?? inner[0];
  if (only) return only;
  const kind = Object.entries(OTHER_KINDS).find(([file]) => paths.has(file))?.[1];
  throw refusal(
    `It has no package.json${kind ? `, and looks like a ${kind} project` : ''}. Only a Node project with a dev or a start script can be run.`,
  );
}

function whyUnsupported({ manifest, manager, framework, script, folder }: Profile): string | undefined {
  const lacking = ['react-dom', 'react-native-web'].filter((name) => !rangeOf(manifest, name));
  if (!isSupported(manager)) return `Its package manager is ${manager.name}. Only npm, pnpm, Yarn and Bun can be used.`;
  if (framework === 'expo' && lacking.length > 0)
    return `An Expo app is previewed in a browser, and this one cannot run there. Add web support with: npx expo install ${lacking.join(' ')}`;
  if (/^react-native\b/.test(script?.command ?? ''))
    return 'It is a React Native app without Expo, so it cannot be previewed in a browser.';
  if (/^electron(?:-forge)?\s/.test(script?.command ?? ''))
    return 'It is an Electron app, so it cannot be previewed in a browser.';
  // One that says nothing at all is a blank start, for the model to fill.
  if (manifest.isBlank || (script ? !onlyCompiles(script.command) : framework === 'vite' || framework === 'expo'))
    return undefined;
  return `${posix.join(folder, 'package.json')} has no dev or start script that serves anything, so there is no app to preview.`;
}
