import { describe, expect, it, vi } from 'vitest';
import { NAVIGATION, proxiedApp, serveApp, stopClock, TOKEN } from '../../test/proxied-app.js';

const asleep = () => proxiedApp(undefined, { isAwake: false });
const STARTING = { status: 503, text: expect.stringContaining('<h1>Starting the preview') };

describe('a preview that is down', () => {
  it('wakes once for many visitors, behind the starting page', async () => {
    const { navigate, status, devServer, errors } = await asleep();
    let release = (): void => {};
    devServer.held = new Promise((resolve) => {
      release = resolve;
    });
    for (const page of await Promise.all([navigate(), navigate('/cups'), navigate()]))
      expect(page).toMatchObject({ ...STARTING, headers: { 'retry-after': '2', 'cache-control': 'no-store' } });
    expect(await status()).toEqual({ state: 'starting' });

    release();
    await expect.poll(status).toEqual({ state: 'ready', server: expect.stringMatching(/^[\w-]{8}$/) });
    expect((await navigate()).text).toBe('From the app');
    expect([devServer.starts, errors]).toEqual([1, []]);
  });

  it('is woken by a person, and by nothing that a forgotten tab does', async () => {
    const { visit, connect, status, builder } = await asleep();
    const opened = vi.spyOn(builder.projects, 'openPreview');
    const reloaded = await visit('/', { headers: { ...NAVIGATION, 'sec-fetch-site': 'same-origin' } });
    expect(reloaded.text).toContain('<h1>The preview is asleep');
    expect(await visit('/src/main.tsx')).toMatchObject({ status: 503, text: 'Service Unavailable\n' });
    await expect(connect()).rejects.toThrow('503');
    expect(await status('check')).toEqual({ state: 'asleep' });
    expect(opened).not.toHaveBeenCalled();

    expect(await status('used')).toEqual({ state: 'starting' });
    await expect.poll(status).toMatchObject({ state: 'ready' });
  });

  it('says that its start failed but not why, and is left alone until the cooldown is over', async () => {
    const { navigate, status, devServer, errors } = await asleep();
    const pass = stopClock();
    devServer.crash = 'No such module: left-pad';
    await navigate();
    await expect.poll(status).toEqual({ state: 'failed', retryInMs: 20_000 });

    devServer.crash = undefined;
    pass(19_000);
    const { text } = await navigate();
    expect(text).toContain('<h1>The preview could not start');
    expect(text).not.toContain('left-pad');
    expect(await status('used')).toEqual({ state: 'failed', retryInMs: 1_000 });
    pass(1_000);
    expect(await status()).toEqual({ state: 'failed', retryInMs: 0 });
    expect(devServer.starts).toBe(1);

    expect(await navigate()).toMatchObject(STARTING);
    await expect.poll(status).toMatchObject({ state: 'ready' });
    expect([devServer.starts, errors]).toEqual([2, []]);
  });

  it('is shown during the cooldown, once something else has started it', async () => {
    const { navigate, status, devServer, builder } = await asleep();
    stopClock();
    devServer.crash = 'No such module';
    await navigate();
    await expect.poll(status).toMatchObject({ state: 'failed' });
    devServer.crash = undefined;
    await builder.projects.openPreview('app');
    expect((await navigate()).text).toBe('From the app');
  });

  it("tells the host when the fault is the sandbox provider's", async () => {
    const { navigate, status, devServer, errors } = await asleep();
    devServer.held = Promise.reject(new Error('No machine is free'));
    devServer.held.catch(() => {});
    await navigate();
    await expect.poll(status).toMatchObject({ state: 'failed' });
    expect(errors).toMatchObject([{ message: expect.stringContaining('No machine is free') }]);
  });

  it('fails in the end if the engine says that it is up, and it never answers', async () => {
    const { navigate, status, app } = await proxiedApp();
    const pass = stopClock();
    app.stop();
    expect(await navigate()).toMatchObject(STARTING);
    const later = () => {
      pass(1_000);
      return status('used');
    };
    await expect.poll(later).toMatchObject({ state: 'failed' });
  });
});

describe('a preview that is up', () => {
  it('keeps its address when its sandbox is replaced', async () => {
    const { navigate, status, app, made, devServer } = await proxiedApp();
    const before = await status();
    devServer.url = (await serveApp((_request, response) => response.end('From the next sandbox'))).url;
    app.stop();
    await made[0].destroy();

    await expect.poll(async () => (await navigate()).text).toBe('From the next sandbox');
    expect((await status()).server).not.toBe(before.server);
  });

  it("shows the starting page in place of the 502 from a dead sandbox's edge", async () => {
    const { navigate, app } = await proxiedApp((_request, response) => response.writeHead(502).end('No sandbox'));
    expect(await navigate()).toMatchObject(STARTING);
    expect(app.seen.find(({ method }) => method === 'HEAD')?.headers[TOKEN.name]).toBe(TOKEN.value);
  });

  it('is looked up once for a page full of modules, and once for their connection', async () => {
    const { visit, builder } = await proxiedApp();
    const pass = stopClock();
    const found = vi.spyOn(builder.projects, 'findPreview');
    for (let n = 0; n < 20; n++) await visit(`/src/${n}.ts`);
    expect(found).toHaveBeenCalledTimes(2);
    pass(5_000);
    await visit('/src/main.ts');
    expect(found).toHaveBeenCalledTimes(3);
  });

  it('has its idle time put off by use, now and then, and not by polling', async () => {
    const { status, builder } = await proxiedApp();
    const pass = stopClock();
    const opened = vi.spyOn(builder.projects, 'openPreview');
    await status();
    expect(opened).toHaveBeenCalledTimes(0);
    await status('used');
    await opened.mock.results[0].value;
    await status('used');
    expect(opened).toHaveBeenCalledTimes(1);
    pass(20_000);
    await status('used');
    expect(opened).toHaveBeenCalledTimes(2);
  });
});
