import { describe, expect, it } from 'vitest';
import { folderOf } from '../../test/git.js';
import { projectId } from '../../test/projects.js';
import { scriptedBuilder } from '../../test/runs.js';
import { openProject } from '../../test/tool-harness.js';
import { defineProjectType, loadTemplate } from '../index.js';

const deep = (folders: number): string => `${'d/'.repeat(folders)}a`;

describe.each([
  ['64 folders deep', deep(64), deep(65)],
  ['255 bytes', `${'é'.repeat(127)}a`, 'é'.repeat(128)],
])('the limit of %s', (limit, atEdge, past) => {
  it("holds for the host's files", async () => {
    const { projects, files } = scriptedBuilder([]).builder;
    const refusal = { code: 'invalid_input', message: expect.stringContaining(limit) };
    await expect(projects.create({ projectId, files: { [past]: '' } })).rejects.toMatchObject(refusal);
    await projects.create({ projectId, files: { [atEdge]: '' } });
    await expect(files.write(projectId, past, '')).rejects.toMatchObject(refusal);
  });

  it("holds for the model's", async () => {
    const project = await openProject();
    await project.ok('write_file', { path: atEdge, content: 'A' });
    expect(await project.refused('write_file', { path: past, content: 'A' })).toContain(limit);
    expect(await project.paths()).toEqual([atEdge]);
  });
});

it('refuses a template that is too deep', async () => {
  const load = async (path: string) =>
    loadTemplate(defineProjectType({ name: 'shop', template: { folder: await folderOf({ [path]: '' }) } }));
  expect((await load(deep(64))).files).toHaveLength(1);
  await expect(load(deep(65))).rejects.toThrow('64 folders deep');
});
