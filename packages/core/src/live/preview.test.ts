import { afterEach, describe, expect, it, vi } from 'vitest';
import { collect, entryTypes, lastWords, never, ofType, scriptedBuilder, until, write } from '../../test/runs.js';
import { gate } from '../../test/tool-harness.js';
import { memorySandbox } from '../testing/index.js';

const projectId = 'habits';
const prompt = 'A habit tracker';
const done = { text: 'Done.' };
const holds = async (sandbox, path, text) => {
  const [read] = await sandbox.readFiles([path], { maxBytes: 1e6 });
  return Buffer.from(read.bytes ?? []).includes(text);
};

/** A sandbox whose dev server the test can kill. */
function mortalSandbox() {
  const provider = memorySandbox();
  const servers = [];
  const create = vi.fn(async (options) => {
    const sandbox = await provider.create(options);
    const spawn = sandbox.spawn.bind(sandbox);
    sandbox.spawn = async (...args) => servers[servers.push(await spawn(...args)) - 1];
    return sandbox;
  });
  return { sandbox: { ...provider, create }, servers };
}

afterEach(() => vi.useRealTimers());

describe('rule 12: a project that cannot start', () => {
  it('still reaches the model, with the tail of the log, and preview_url follows the repair', async () => {
    const sandbox = memorySandbox({
      files: { 'vite.config.ts': 'broken' },
      onCommand: async (_, { sandbox }) =>
        (await holds(sandbox, 'vite.config.ts', 'broken')) ? { output: 'Bad config\n', exitCode: 1 } : undefined,
    });
    const steps = [{ calls: [write('a.ts')] }, { calls: [write('vite.config.ts')] }, done];
    const { builder, model } = scriptedBuilder(steps, { sandbox });
    const events = await collect(await builder.send({ projectId, prompt }));

    expect(ofType(events, 'preview_failed')).toMatchObject([
      { message: 'It exited with code 1.', logTail: 'Bad config' },
    ]);
    expect(entryTypes(events).filter((type) => type.startsWith('preview'))).toEqual(['preview_failed', 'preview_url']);
    expect(model.requests.map(lastWords)).toEqual([
      expect.stringMatching(/<preview_down>.*Bad config/s),
      expect.stringMatching(/<preview_down>.*Bad config/s),
      expect.stringContaining('The dev server is running again'),
    ]);
  });

  it('has a failed install reported, and tried again only when package.json changes', async () => {
    let installs = 0;
    const sandbox = memorySandbox({
      async onCommand(_, { kind, sandbox }) {
        if (kind !== 'install') return;
        installs++;
        if (await holds(sandbox, 'package.json', 'no-such')) return { output: '404 no-such', exitCode: 1 };
      },
    });
    const manifest = (name) => ({ calls: [write('package.json', JSON.stringify({ dependencies: { [name]: '1' } }))] });
    const steps = [manifest('no-such'), { calls: [write('a.ts')] }, manifest('clsx'), done];
    const { builder, model } = scriptedBuilder(steps, { sandbox });
    await (await builder.send({ projectId, prompt })).result;

    expect(lastWords(model.requests[1])).toMatch(/failed with exit code 1.*404 no-such/s);
    expect(lastWords(model.requests[3])).toContain('running again');
    expect(installs).toBe(2);
  });

  it('is given up on after a minute when its server never answers', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const spawned = gate();
    const { builder } = scriptedBuilder([done], {
      sandbox: memorySandbox({ onCommand: () => spawned.open() ?? never() }),
    });
    const run = await builder.send({ projectId, prompt });
    await spawned.opened;
    await vi.advanceTimersByTimeAsync(60_001);
    expect(ofType(await collect(run), 'preview_failed')).toMatchObject([
      {
        message: 'It did not answer within 60 s. It must listen where its variables HOST and PORT say.',
      },
    ]);
  });
});

describe('the preview', () => {
  it('outlives the run, restarts when it dies, and is left down when it keeps dying', async () => {
    const { sandbox, servers } = mortalSandbox();
    const { builder } = scriptedBuilder([done], { sandbox });
    const { seq } = (await collect(await builder.send({ projectId, prompt }))).at(-1);
    for (let death = 1; death <= 5; death++) {
      await servers.at(-1).kill();
      await until(builder.events(projectId, { after: seq + death - 1 }), death < 5 ? 'preview_url' : 'preview_failed');
    }
    expect(servers).toHaveLength(5);
  });

  it('stops when idle but never during a run, and the next prompt finds the same files', async () => {
    const { sandbox, servers } = mortalSandbox();
    const slowly = () => new Promise((resolve) => setTimeout(resolve, 50, done));
    const { builder } = scriptedBuilder([{ calls: [write('a.ts')] }, slowly, done], { sandbox, idleTimeoutMs: 1 });
    await builder.send({ projectId, prompt });
    expect(entryTypes(await until(builder.events(projectId), 'preview_stopped')).at(-2)).toBe('run_finished');
    await servers[0].exited;

    expect(entryTypes(await collect(await builder.send({ projectId, prompt })))).toContain('preview_url');
    expect(await builder.readFile(projectId, 'a.ts')).toHaveLength(11);
    expect(sandbox.create).toHaveBeenCalledTimes(1);
  });

  it('has one sandbox, however many callers ask for it at once', async () => {
    const { sandbox } = mortalSandbox();
    const { builder } = scriptedBuilder([done], { sandbox });
    await builder.projects.create({ projectId });
    await Promise.all(Array.from({ length: 10 }, () => builder.projects.openPreview(projectId)));
    await (await builder.send({ projectId, prompt })).result;
    expect(sandbox.create).toHaveBeenCalledTimes(1);
  });
});
