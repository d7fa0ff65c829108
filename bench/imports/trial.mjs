import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { zipSync } from 'fflate';

const FAULT = "JSON.parse('{');";
const MISSING_IMPORT = "import './missing-part';\n";

const summary = (result) => JSON.stringify(result, (key, value) => (key === 'thumbnail' ? undefined : value));

async function zipOf(folder) {
  const files = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(folder, path)] = await readFile(path);
  }
  return zipSync(files, { level: 0 });
}

/** What the scripted model must say for `tryImport`. */
export const stepsFor = ({ page, edit }) => [
  { calls: [{ name: 'read_file', input: { path: page } }] },
  { calls: [{ name: 'write_file', input: { path: page, content: edit('') } }] },
  { text: 'Done.' },
  // For the reminder to save a flow.
  { text: 'Done.' },
];

/** Takes a project from its zip to its build, then breaks it in two ways. Throws at the first thing that is wrong. */
export async function tryImport(project, { builder, browser, folder }) {
  const { page, edit, built = 'index.html' } = project;
  const projectId = 'app';
  const lockFiles = async () =>
    (await builder.files.list(projectId)).map(({ path }) => path).filter((path) => /lock(?:\.\w+)?$/.test(path));
  await project.make(folder);
  await builder.projects.create({ projectId, zip: await zipOf(folder) });

  const { url } = await builder.projects.openPreview(projectId);
  const { status, error, verdict } = await (await builder.send({ projectId, prompt: 'Count my trays' })).result;
  assert.deepEqual([status, verdict?.status], ['completed', 'working'], summary({ error, verdict }));
  assert.ok((await lockFiles()).length <= 1, `There is a second lock file: ${await lockFiles()}`);

  const tab = await browser.newPage();
  await tab.goto(url, { waitUntil: 'networkidle' });
  await tab.getByRole('button', { name: 'Trays sown: 0' }).click();
  await tab.getByRole('button', { name: 'Trays sown: 1' }).waitFor();
  await tab.close();

  const paths = (await builder.projects.build(projectId)).map(({ path }) => path);
  assert.ok(paths.includes(built), `The build has no ${built}: ${paths}`);

  for (const [content, cause] of [
    [edit(FAULT), /JSON/],
    [edit('').replace(/^(?=import |let count)/m, MISSING_IMPORT), /missing-part/],
  ]) {
    await builder.files.write(projectId, page, content);
    const found = await builder.projects.check(projectId);
    assert.equal(found.status, 'broken', summary(found));
    assert.match(JSON.stringify(found.reasons), cause);
  }
}
