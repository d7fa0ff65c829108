import { describe, expect, it } from 'vitest';
import { gate, openProject } from '../../../test/tool-harness.js';

describe('bash', () => {
  it.each([
    [{ output: '\u001b[32mok\u001b[0m\n' }, false, 'ok\n[Exit code 0.]'],
    [{ output: '' }, false, '[Exit code 0.]'],
    [{ output: 'a.ts: wrong\n', exitCode: 2 }, true, 'a.ts: wrong\n[Exit code 2.]'],
  ])('reports %j', async (answer, isError, output) => {
    const project = await openProject({}, { onCommand: () => answer });
    expect(await project.step([['bash', { command: 'npx tsc' }]])).toMatchObject([{ isError, output }]);
    expect(project.commands).toEqual(['npx tsc']);
  });

  it('bounds a flood for the model and for those who watch, and keeps its last line', async () => {
    const project = await openProject({}, { onCommand: () => ({ output: `${'y\n'.repeat(2_000_000)}LAST` }) });
    const output = await project.ok('bash', { command: 'yes' });
    const streamed = project.deltas.map((delta) => (delta.type === 'tool_output' ? delta.delta : '')).join('');
    expect(output).toMatch(/^y\n.*Read or grep .*LAST\n\[Exit code 0\.\]$/s);
    expect(output.length).toBeLessThan(32_200);
    expect(streamed).toMatch(/^(y\n){50000}\n\[… further output is not streamed …\]\n$/);
  });

  it.each([
    ['its deadline', 1, /Timed out.*raise timeout_ms/],
    ['an abort', undefined, /Stopped by the user/],
  ])('ends a command at %s', async (_cause, timeout_ms, message) => {
    const started = gate();
    let killed = false;
    const project = await openProject(
      {},
      {
        onCommand(_command, { signal }) {
          started.open();
          signal.addEventListener('abort', () => {
            killed = true;
          });
          return new Promise(() => {});
        },
      },
    );
    const controller = new AbortController();
    const results = project.step([['bash', { command: 'npx tsc --watch', timeout_ms }]], controller.signal);
    await started.opened;
    if (!timeout_ms) controller.abort();
    expect(await results).toMatchObject([{ isError: true, output: expect.stringMatching(message) }]);
    expect(killed).toBe(true);
  });

  it('answers a start of the dev server with where it is, and runs only the rest', async () => {
    const project = await openProject(
      {},
      { onCommand: (_, { kind }) => (kind === 'command' ? { output: 'built' } : undefined) },
    );
    await project.ok('restart_preview');
    project.commands.length = 0;

    expect(await project.ok('bash', { command: 'pnpm dev &' })).toMatch(
      /^\[Skipped .*reach it at \$DEV_SERVER_URL.*\]$/,
    );
    expect(await project.ok('bash', { command: 'vite build && npm run dev' })).toMatch(
      /^\[Skipped .*\]\nbuilt\n\[Exit code 0\.\]$/,
    );
    expect(project.commands).toEqual(['vite build && true']);
  });

  it.each([
    ['a\0b', 'NUL'],
    ['é'.repeat(60_001), 'over 120000 bytes. Save it with write_file'],
  ])('refuses a command that no shell could take, case %#', async (command, message) => {
    const project = await openProject();
    expect(await project.refused('bash', { command })).toContain(message);
    expect(project.commands).toEqual([]);
  });
});

describe('install_packages', () => {
  it('installs names and ranges in one quoted command', async () => {
    const project = await openProject({ 'package.json': '{}' });
    const packages = ['zod', '@types/d3@^7.1', 'a@>=1 <3'];
    expect(await project.ok('install_packages', { packages, dev: true })).toBe(`Installed ${packages.join(', ')}.`);
    expect(project.commands).toEqual([
      expect.stringMatching(/--save-dev -- "\$@".* 'zod' '@types\/d3@\^7.1' 'a@>=1 <3'$/s),
    ]);
  });

  it.each([
    '--global',
    'local.tgz',
    '../a',
    'a@file:..',
    'owner/repo',
    'a; ls',
    'react react-dom',
    'react@19 react-dom',
    '',
  ])('refuses %j', async (name) => {
    const project = await openProject();
    expect(await project.refused('install_packages', { packages: [name] })).toContain('must be one package name');
    expect(project.commands).toEqual([]);
  });

  it('passes on why an install failed', async () => {
    const project = await openProject({}, { onCommand: () => ({ output: '404 Not Found', exitCode: 1 }) });
    expect(await project.refused('install_packages', { packages: ['nope'] })).toBe('404 Not Found\n[Exit code 1.]');
  });
});

describe('restart_preview and read_logs', () => {
  it('show why the dev server is down, and bring it back', async () => {
    let crash: { output: string; exitCode: number } | undefined = { output: 'one\ntwo\nBad config\n', exitCode: 1 };
    const project = await openProject({}, { onCommand: (_, { kind }) => (kind === 'server' ? crash : undefined) });
    expect(await project.ok('read_logs')).toBe('The dev server is stopped.\nThe log is empty.');
    expect(await project.refused('restart_preview')).toMatch(/is not running.*code 1.*Bad config/s);
    expect(await project.ok('read_logs', { lines: 2 })).toMatch(/^The dev server is not running.*\ntwo\nBad config$/);

    crash = undefined;
    expect(await project.ok('restart_preview')).toMatch(/^Restarted\. The dev server is running\./);
    expect(await project.ok('read_logs')).not.toContain('Bad config');
  });
});
