import { inspect } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { z } from 'zod';
import { tempFolder } from '../../../../test/support/machine.js';
import { folderOf, gitServer, repository } from '../../test/git.js';
import { projectId, prompt, storedPaths, watchedProvider } from '../../test/projects.js';
import { defineProjectType, defineTool, loadTemplate, Orchestrator, type ProjectType, webProject } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const template = { git: 'https://example.com/shop.git' };
const toolThatSays = (name: string, text: string) =>
  defineTool({ name, description: text, input: z.object({}), execute: () => text });

async function engine(projectTypes: ProjectType[], steps: Parameters<typeof scriptedModel>[0] = []) {
  const model = scriptedModel(steps);
  const { sandbox, made } = watchedProvider();
  const templateCache = await tempFolder();
  const builder = new Orchestrator({ models: { default: model }, sandbox, projectTypes, templateCache });
  onTestFinished(() => builder.close());
  return { builder, model, made };
}

function refusalOf(definition: object): Error {
  try {
    defineProjectType({ name: 'shop', template, ...definition });
  } catch (error) {
    expect(error).toMatchObject({ code: 'invalid_input' });
    return error;
  }
  throw new Error('It was accepted.');
}

describe('defineProjectType', () => {
  it.each([
    [{ name: 'my shop' }, 'name:'],
    [{ template: undefined }, 'template:'],
    [{ template: 'https://example.com/shop.git' }, 'template: must be { git, ref? } or { folder }'],
    [{ template: { folder: '' } }, 'template.folder:'],
    [{ template: { folder: new URL('https://example.com') } }, 'template.folder:'],
    [{ template: { git: 7 } }, 'template.git:'],
    [{ template: { ...template, timeoutMs: 0 } }, 'template.timeoutMs:'],
    [{ template: { ...template, branch: 'main' } }, '"branch"'],
    [{ template: { ...template, folder: '.' } }, '"folder"'],
    [{ image: '--privileged' }, 'image:'],
    [{ devCommand: ' ' }, 'devCommand:'],
    [{ buildCommand: 'npm run build' }, 'buildCommand:'],
    [{ tools: [{}] }, 'tools.0:'],
    [{ systemPrompt: 'Hello' }, '"systemPrompt"'],
  ])('names the field that is wrong in %j', (definition, field) => {
    expect(refusalOf(definition).message).toContain(field);
  });

  it.each([
    '',
    '--upload-pack=hunter2',
    'ext::sh -c hunter2',
    'fd::3',
    'helper://example.com/hunter2',
    'ssh://-oProxyCommand=hunter2/shop',
    'ssh://git@-oProxyCommand=hunter2/shop',
    'git@-oProxyCommand=hunter2:shop',
    'git@example.com:--hunter2',
    'ssh://git:hunter2@example.com/shop',
    'git://hunter2@example.com/shop',
    'me:hunter2@example.com:shop',
    ' https://me:hunter2@example.com/shop',
    'https:/me:hunter2@example.com/shop',
    'https://me:12/hunter2@example.com/shop',
    'https://me:12#hunter2@example.com/shop',
    'https://me:hunter2%0Ahost=other@example.com/shop',
    'https://me:hunter2%@example.com/shop',
    'https://example.com/shop?token=hunter2',
  ])('refuses the address %j without repeating it', (git) => {
    const error = refusalOf({ template: { git } });
    expect(error.message).toContain('template.git:');
    expect(inspect(error)).not.toContain('hunter2');
  });

  it.each([
    'https://me@example.com:8443/team/shop',
    'ssh://git@[::1]:2222/~me/shop.git',
    'git://example.com:9418/shop.git',
    'work-alias:team/shop.git',
    './shops/a:b@2',
  ])('accepts the address %j', (git) => {
    expect(defineProjectType({ name: 'shop', template: { git } }).template).toEqual({ git });
  });

  it.each(['', '--upload-pack=x', '+main', 'main:other', 'refs/*', '^main', 'main~1', 'a..b', 'a b', 'a\nb'])(
    'refuses the ref %j',
    (ref) => {
      expect(refusalOf({ template: { ...template, ref } }).message).toContain('template.ref:');
    },
  );

  it('is not avoided by a type that is written out', async () => {
    const type = { ...webProject, template: { git: '.', ref: '--all' } };
    await expect(loadTemplate(type)).rejects.toMatchObject({ code: 'invalid_input' });
  });

  it("builds on a spread type, but not on the install that belongs to that one's template", async () => {
    const shop = defineProjectType({ ...webProject, name: 'shop', template: { folder: await folderOf({ a: '' }) } });
    expect(shop).toMatchObject({ prompt: webProject.prompt, devCommand: webProject.devCommand });
    expect((await loadTemplate(shop)).installCommand).toContain('{ npm install ');
    expect((await loadTemplate(webProject)).installCommand).toMatch(/^npm ci /);
  });
});

describe("an orchestrator's project types", () => {
  it('each give the model their own prompt, key files and tools', async () => {
    const shop = defineProjectType({
      name: 'shop',
      template: { folder: await folderOf({ 'stock.csv': 'teapot,3' }) },
      prompt: 'You build shops.',
      keyFiles: ['stock.csv'],
      tools: [toolThatSays('prices', 'Ten euros'), toolThatSays('grep', 'Our own grep')],
    });
    const calls = [{ name: 'prices' }, { name: 'grep' }];
    const { builder, model } = await engine([shop], [{ calls }, { text: 'Done.' }, { text: 'Done.' }]);

    const { events } = await prompt(builder, { type: 'shop' });
    await prompt(builder, { projectId: 'other' });
    const outputs = events.filter(({ type }) => type === 'tool_result').map(({ output }) => output);
    expect(outputs).toEqual(['Ten euros', 'Our own grep']);
    const [forShop, , forWeb] = model.requests;
    expect([forShop.system, forWeb.system]).toEqual(['You build shops.', webProject.prompt]);
    expect(JSON.stringify(forShop.messages)).toContain('teapot,3');
    const names = ({ tools }: typeof forShop) => tools.map(({ name }) => name).sort();
    expect(names(forShop)).toEqual([...names(forWeb), 'prices'].sort());
  });

  it('can replace a built-in one, and cannot share a name', async () => {
    const web = defineProjectType({ name: 'web', template: { folder: await folderOf({ 'ours.html': '' }) } });
    const { builder } = await engine([web], [{ text: 'Done.' }]);
    await prompt(builder);
    expect(await storedPaths(builder)).toEqual(['ours.html']);
    await expect(engine([web, web])).rejects.toThrow('Two project types are named "web"');
  });

  it('are listed for an unknown one, and locked at creation', async () => {
    const { builder } = await engine([], [{ text: 'Done.' }, { text: 'Done.' }]);
    await expect(prompt(builder, { type: 'desktop' })).rejects.toThrow(/no project type "desktop".*web, mobile/);
    await prompt(builder, { type: 'mobile' });
    await expect(prompt(builder, { type: 'web' })).rejects.toThrow(`"${projectId}" is locked to type "mobile"`);
    expect((await prompt(builder)).status).toBe('completed');
  });

  it('fail a run whose template cannot be fetched, with no sandbox made and no password shown', async () => {
    const repo = await repository({ a: '' });
    const server = await gitServer(repo.path, { login: 'me:hunter2' });
    const shop = defineProjectType({ name: 'shop', template: { git: server.urlWith('me:hunter2'), ref: 'v2' } });
    const { builder, made } = await engine([shop], [{ text: 'Done.' }]);

    const failed = await prompt(builder, { type: 'shop' });
    expect(failed).toMatchObject({ status: 'failed', error: { code: 'template_failed' } });
    expect(made).toEqual([]);
    repo.git('tag', 'v2');
    const next = await prompt(builder);
    expect(next.status).toBe('completed');
    expect(JSON.stringify(next.events)).toContain('Fetching the template');
    expect(JSON.stringify([failed, next])).not.toContain('hunter2');
  });
});
