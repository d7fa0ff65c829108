import { describe, expect, it, vi } from 'vitest';
import { type Call, gate, openProject, settle, toolCalls } from '../../../test/tool-harness.js';
import { ToolRegistry } from '../tool-registry.js';
import { builtinTools } from './index.js';

const textCalls = (path: string): Call[] => [
  ['read_file', { path }],
  ['write_file', { path, content: 'caf' }],
  ['edit_file', { path, old_string: 'caf', new_string: 'bar' }],
];
const allCalls = (path: string): Call[] => [
  ...textCalls(path),
  ['list_files', { path }],
  ['grep', { path, pattern: 'bar' }],
  ['delete_file', { path }],
];

describe('every file tool', () => {
  it.each(['..', '../a', 'src/../../a', '/elsewhere/a', '/app/../a', '/app-two/a'])('refuses %s', async (path) => {
    const project = await openProject({ a: 'caf' });
    for (const call of allCalls(path)) expect(await project.refused(...call)).toContain('is outside the project');
    expect(await project.paths()).toEqual(['a']);
  });

  it.each([
    ['Latin-1', Buffer.from('café', 'latin1')],
    ['UTF-16', Buffer.from('caf', 'utf16le')],
  ])('leaves a file in %s untouched, and says why', async (_encoding, bytes) => {
    const project = await openProject({ a: bytes });
    for (const call of textCalls('a')) expect(await project.refused(...call)).toContain('a is not UTF-8 text');
    expect([...(await project.workspace.files.read('a'))]).toEqual([...bytes]);
  });

  it('finds a name that was saved with separate accents', async () => {
    const path = 'mis páginas/menú.md';
    const project = await openProject({ [path.normalize('NFD')]: 'old' });
    const results = await project.step(allCalls(path.normalize('NFC')));
    expect(results.filter(({ isError }) => isError)).toEqual([]);
    expect(results[4]?.output).toBe(`${path.normalize('NFD')}:1:bar`);
    expect(await project.paths()).toEqual([]);
  });

  it('says that it needs a project when there is none', async () => {
    const results = await new ToolRegistry(builtinTools).execute(toolCalls(allCalls('a')));
    for (const result of results)
      expect(result).toMatchObject({ isError: true, output: expect.stringContaining('needs a project') });
  });
});

describe('delete_file', () => {
  it('deletes a folder, but neither its neighbour nor the project', async () => {
    const project = await openProject({ 'src/a': '', 'src/b/c': '', 'src2/a': '' });
    expect(await project.ok('delete_file', { path: 'src/' })).toBe('Deleted src/.');
    expect(await project.refused('delete_file', { path: 'src' })).toBe('src does not exist. Try list_files.');
    for (const path of ['.', './', 'src2/..', '/app']) {
      expect(await project.refused('delete_file', { path })).toContain('project folder itself');
    }
    expect(await project.paths()).toEqual(['src2/a']);
  });
});

describe('a step of built-in tools', () => {
  it('writes files in parallel, and holds searches and commands until they are written', async () => {
    const project = await openProject({}, { onCommand: () => ({ output: 'ran' }) });
    const disk = gate();
    const write = project.sandbox.writeFiles.bind(project.sandbox);
    const writes = vi
      .spyOn(project.sandbox, 'writeFiles')
      .mockImplementation((files) => disk.opened.then(() => write(files)));
    const results = project.step([
      ['write_file', { path: 'src/a', content: 'hit' }],
      ['write_file', { path: 'src/b', content: 'hit' }],
      ['grep', { pattern: 'hit' }],
      ['list_files', { path: 'src' }],
      ['bash', { command: 'ls' }],
    ]);
    await settle();
    expect(writes).toHaveBeenCalledTimes(2);
    expect(project.commands).toEqual([]);

    disk.open();
    expect((await results).slice(2).map(({ output }) => output)).toEqual([
      'src/a:1:hit\nsrc/b:1:hit',
      'src/a\nsrc/b',
      'ran\n[Exit code 0.]',
    ]);
  });

  it.each<Call>([
    ['bash', { command: 'ls' }],
    ['install_packages', { packages: ['zod'] }],
  ])('holds a later write until %s ends', async (...call) => {
    const [started, ended] = [gate(), gate()];
    const onCommand = (): Promise<{ exitCode: number }> => {
      started.open();
      return ended.opened.then(() => ({ exitCode: 0 }));
    };
    const project = await openProject({}, { onCommand });
    const results = project.step([call, ['write_file', { path: 'a', content: '' }]]);
    await started.opened;
    await settle();
    expect(await project.paths()).not.toContain('a');

    ended.open();
    await results;
    expect(await project.paths()).toContain('a');
  });
});
