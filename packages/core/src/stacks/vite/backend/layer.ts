// The server layer: the files that give a web project a backend, and what they need of its own files.

import { readFile } from 'node:fs/promises';
import { templateId } from '../../../files/template-files.js';
import { KIT_FOLDER, MIGRATIONS_FOLDER } from '../../../ports/project-paths.js';
import type { ProjectFile, Template } from '../../../ports/sandbox.js';
import type { WorkspaceFiles } from '../../../ports/workspace.js';
import { hasCode, messageOf } from '../../../protocol/errors.js';
import { TEMPLATE_FOLDER } from '../../../template-folder.js';
import { folderTemplate } from '../../../templates/folder-template.js';
import { NPM_FLAGS } from '../../package-manager.js';

export const PACKAGES_ARCHIVE = 'packages.tgz';

/** The app's own from the start, so one that is there stays. */
const THE_APPS_OWN = ['server/routes.ts', 'server/roles.ts', 'Dockerfile', '.dockerignore'];
const MANIFESTS = ['package.json', 'package-lock.json'];

/** The sign-in form's button and fields. The layer's own are plain ones, for a project whose kit is absent or changed. */
const CONTROLS = 'src/backend/controls.tsx';
const KIT_CONTROLS = {
  needs: [`${KIT_FOLDER}/Button.tsx`, `${KIT_FOLDER}/Field.tsx`],
  text: "export { Button } from '../kit/Button';\nexport { Input, Select } from '../kit/Field';\n",
};

type Json = Record<string, Record<string, unknown>>;

async function layerFiles(): Promise<ProjectFile[]> {
  return (await folderTemplate(new URL('backend', TEMPLATE_FOLDER))).files;
}

/** A template whose install leaves the layer's packages in one archive. A sandbox provider caches it like any other. */
export async function packagesTemplate(): Promise<Template> {
  const files = (await layerFiles()).filter(({ path }) => MANIFESTS.includes(path));
  const installCommand = `npm ci ${NPM_FLAGS} && tar czf ${PACKAGES_ARCHIVE} -C node_modules . && rm -r node_modules`;
  return { id: templateId('backend', { files, links: [], installCommand }), files, installCommand };
}

/** Writes nothing if a file of the project's is in the way. Gives what it could not do, for the model to do by hand. */
export async function addLayer(project: WorkspaceFiles): Promise<string[]> {
  const read = (path: string): Promise<string | undefined> =>
    project.read(path).then(
      (bytes) => new TextDecoder().decode(bytes),
      (error) => (hasCode(error, 'not_found') ? undefined : Promise.reject(error)),
    );
  const writes = new Map<string, string>();
  const inTheWay: string[] = [];
  const usesKit = await hasKitControls(read);
  for (const { path, bytes } of await layerFiles()) {
    const ours = path === CONTROLS && usesKit ? KIT_CONTROLS.text : new TextDecoder().decode(bytes);
    const theirs = await read(path);
    if (MANIFESTS.includes(path)) {
      if (theirs !== undefined) writes.set(path, merged(path, theirs, JSON.parse(ours)));
    } else if (theirs === undefined) writes.set(path, ours);
    else if (path === 'README.md') writes.set(path, theirs.includes(ours) ? theirs : `${theirs.trimEnd()}\n\n${ours}`);
    else if (theirs !== ours && !THE_APPS_OWN.includes(path)) inTheWay.push(path);
  }
  if (inTheWay.length > 0)
    throw new Error(
      `Nothing was added, since these are in the way: ${inTheWay.join(', ')}. Move them, and call it again.`,
    );

  const left: string[] = [];
  const edit = async (path: string, done: RegExp, place: RegExp, edited: string, advice: string): Promise<void> => {
    const text = (await read(path)) ?? '';
    if (done.test(text)) return;
    if (place.test(text)) writes.set(path, text.replace(place, edited));
    else left.push(advice);
  };
  await edit('tsconfig.json', /"server"/, /"include"\s*:\s*\[/, '$&"server", ', 'Have tsconfig.json include "server".');
  await edit(
    'vite.config.ts',
    /server\/vite-plugin/,
    /^([\s\S]*?)(\r?\n)(\s*export default[\s\S]*?\bplugins\s*:\s*\[)/,
    "$1$2import { backend } from './server/vite-plugin.ts';$2$3backend(), ",
    "Add backend(), from ./server/vite-plugin, to the plugins in Vite's config.",
  );
  // The first migration is what marks a backend, so it comes last.
  const isMark = (path: string): number => Number(path.startsWith(MIGRATIONS_FOLDER));
  for (const [path, text] of [...writes].sort(([a], [b]) => isMark(a) - isMark(b))) await project.write(path, text);
  return left;
}

/** Only the template's own files are known to take the form's props. Their style sheets may have changed. */
async function hasKitControls(read: (path: string) => Promise<string | undefined>): Promise<boolean> {
  for (const path of KIT_CONTROLS.needs)
    if ((await read(path)) !== (await readFile(new URL(`web/${path}`, TEMPLATE_FOLDER), 'utf8'))) return false;
  return true;
}

/** What the project has wins, and npm settles any clash. With the lock file's entries too, it need not ask the registry. */
function merged(path: string, text: string, layer: Json): string {
  let own: Json;
  try {
    own = JSON.parse(text);
  } catch (error) {
    throw new Error(`Nothing was added, since ${path} is not valid JSON: ${messageOf(error)}`);
  }
  if (path === 'package.json') {
    addDependencies(own, layer);
    const { prebuild, start } = layer.scripts ?? {};
    const earlier = String(own.scripts?.prebuild ?? '')
      .replace(String(prebuild), '')
      .replace(/ && $/, '');
    own.scripts = { ...own.scripts, prebuild: [earlier, prebuild].filter(Boolean).join(' && '), start };
  } else if (own.packages?.['']) {
    addDependencies(own.packages[''] as Json, layer.packages?.[''] as Json);
    own.packages = sorted({ ...layer.packages, ...own.packages });
  }
  return `${JSON.stringify(own, null, 2)}\n`;
}

function addDependencies(own: Json, layer: Json): void {
  const listed = { ...own.dependencies, ...own.devDependencies };
  for (const field of ['dependencies', 'devDependencies']) {
    const added = Object.entries(layer[field] ?? {}).filter(([name]) => !(name in listed));
    own[field] = sorted({ ...own[field], ...Object.fromEntries(added) });
  }
}

function sorted(entries: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(entries).sort(([a], [b]) => a.localeCompare(b, 'en')));
}
