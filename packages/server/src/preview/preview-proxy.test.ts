import { once } from 'node:events';
import { Orchestrator } from '@buildloop/core';
import { memorySandbox, scriptedModel } from '@buildloop/core/testing';
import express from 'express';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ask, begin, listen } from '../../test/preview-servers.js';
import { proxiedApp } from '../../test/proxied-app.js';
import { createHandler } from '../handler.js';
import { createPreviewProxy, type PreviewProxyOptions } from './preview-proxy.js';

function proxyWith(options: unknown) {
  const builder = new Orchestrator({ models: { default: scriptedModel([]) }, sandbox: memorySandbox() });
  onTestFinished(() => builder.close());
  return createPreviewProxy(builder, options as PreviewProxyOptions);
}

describe('the options of a preview proxy', () => {
  const url = 'https://*.preview.test';

  it.each([
    [{}, 'url'],
    [{ url: 'https://preview.test' }, 'url: must be like'],
    [{ url: 'https://*.preview.test/apps' }, 'url: must be like'],
    [{ url: 'https://*.preview.test:99999' }, 'url: must be like'],
    [{ url, origins: ['*'] }, 'origins.0'],
    [{ url, origins: ['https://app.test;sandbox'] }, 'origins.0'],
    [{ url, forwardHeaders: ['Host'] }, 'forwardHeaders.0: is a header that the proxy sets'],
    [{ url, forwardHeaders: ['two words'] }, 'forwardHeaders.0'],
    [{ url, onError: 'log' }, 'onError'],
    [{ url, origin: 'https://app.test' }, '"origin"'],
  ])('refuses %j', (options, said) => {
    expect(() => proxyWith(options)).toThrow(
      expect.objectContaining({ code: 'invalid_input', message: expect.stringContaining(said) }),
    );
  });

  it('makes addresses from the pattern, and owns only the hosts under it', () => {
    const { urlOf, owns } = proxyWith({ url: 'https://*.Preview.test:443/' });
    expect(urlOf({ previewKey: 'abc' })).toBe('https://abc.preview.test');
    expect(['a.preview.test', 'A.PREVIEW.test.:8443'].map(owns)).toEqual([true, true]);
    expect(['preview.test', 'apreview.test', 'a.preview.test.other.test', '', undefined].filter(owns)).toEqual([]);
  });
});

describe('what a preview proxy lets in', () => {
  it('answers an unknown or malformed key with 404, and starts nothing', async () => {
    const { visit, connect, key, app, devServer } = await proxiedApp(undefined, { isAwake: false });
    const names = ['0'.repeat(32), 'app', key.slice(1), `${key}0`, `a.${key}`, `${key}.a`, '%00', ''];
    for (const host of [...names.map((name) => `${name}.localhost`), 'localhost', `${key}.other.test`]) {
      expect(await visit('/', { headers: { host } }), host).toMatchObject({ status: 404, text: 'Not Found\n' });
      await expect(connect('/', { headers: { host } })).rejects.toThrow('404');
    }
    expect([app.seen, devServer.starts]).toEqual([[], 0]);
  });

  it("does not give a deleted project's key to the next project with its id", async () => {
    const { visit, builder, proxy } = await proxiedApp();
    expect((await visit()).status).toBe(200);
    await builder.projects.delete('app');
    const next = await builder.projects.create({ projectId: 'app' });
    await builder.projects.openPreview('app');

    expect((await visit()).status).toBe(404);
    expect((await visit('/', { headers: { host: new URL(proxy.urlOf(next)).host } })).status).toBe(200);
  });

  it('answers 404, and not the starting page, once a project and its dev server are gone', async () => {
    const { navigate, builder, app } = await proxiedApp();
    expect((await navigate()).status).toBe(200);
    await builder.projects.delete('app');
    app.stop();
    expect((await navigate()).status).toBe(404);
  });

  it.each([
    { origin: 'https://other.test' },
    { origin: 'http://other.localhost' },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
  ])('refuses a change or a socket from a page with %j', async (headers) => {
    const { visit, connect, app } = await proxiedApp();
    expect((await visit('/', { method: 'POST', headers, body: 'a=1' })).status).toBe(403);
    await expect(connect('/', { origin: undefined, headers })).rejects.toThrow('403');
    expect(app.seen).toEqual([]);
  });

  it('lets no target name another server, and refuses TRACE', async () => {
    const { visit, app } = await proxiedApp();
    const other = await listen((_request, response) => response.end('From another server'));
    expect((await visit(`${other.url}/`)).status).toBe(400);
    expect((await visit('/', { method: 'TRACE' })).status).toBe(405);
    expect((await visit(`//127.0.0.1:${other.port}/`)).text).toBe('From the app');
    expect(app.seen).toHaveLength(1);
  });

  it('keeps its own paths from the app', async () => {
    const { visit, connect, app } = await proxiedApp();
    expect((await visit('/a/../__buildloop/frame.js')).headers['content-type']).toContain('text/javascript');
    expect((await visit('/__buildloop/other')).status).toBe(404);
    expect(await visit('/__buildloop/status')).toMatchObject({ status: 405, headers: { allow: 'POST' } });
    await expect(connect('/__buildloop/status')).rejects.toThrow('400');
    expect(app.seen).toEqual([]);
  });

  it('tells the host of a fault, and the visitor nothing, even if the host throws', async () => {
    const onError = vi.fn().mockRejectedValue(new Error('The logger is down too'));
    const { visit, connect, builder } = await proxiedApp(undefined, { onError });
    const fault = new Error('The store is down');
    const lookUp = vi.spyOn(builder.projects, 'withPreviewKey').mockRejectedValue(fault);
    expect(await visit()).toMatchObject({ status: 503, text: 'Service Unavailable\n' });
    await expect(connect()).rejects.toThrow('503');
    expect(onError.mock.calls).toEqual([[fault], [fault]]);

    lookUp.mockRestore();
    expect((await visit()).status).toBe(200);
  });
});

describe('a preview proxy in a host', () => {
  it("is served by a handler, without its authorize or the host's framing header", async () => {
    const { builder, proxy, host } = await proxiedApp();
    const handler = createHandler(builder, { authorize: () => undefined, previews: proxy });
    const { port } = await listen((request, response) => {
      response.setHeader('x-frame-options', 'DENY');
      handler.listener(request, response);
    });
    const { text, headers } = await ask(port, '/vibe/events/app', { headers: { host } });
    expect([text, headers['x-frame-options']]).toEqual(['From the app', undefined]);
  });

  it('says so when a body parser has come first', async () => {
    const { proxy, host, errors, app } = await proxiedApp();
    const { port } = await listen(express().use(express.json()).use(proxy.listener));
    const headers = { host, 'content-type': 'application/json' };
    expect((await ask(port, '/', { method: 'POST', headers, body: '{}' })).status).toBe(503);
    expect(errors).toMatchObject([{ code: 'invalid_input', message: expect.stringContaining('body parser') }]);
    expect(app.seen).toEqual([]);
  });

  it('ends both sides of its streams and sockets on close(), and leaves the builder open', async () => {
    const { proxy, port, host, connect, visit, app, builder } = await proxiedApp((_request, response) =>
      response.write('data: 1\n\n'),
    );
    const stream = await begin(port, '/events', { headers: { host } });
    const { socket } = await connect();
    const ended = Promise.all([once(stream.resume(), 'error'), once(socket, 'close')]);
    expect(app.sockets.size).toBe(2);

    await proxy.close();
    await ended;
    await expect.poll(() => app.sockets.size).toBe(0);
    expect((await visit()).status).toBe(503);
    await expect(connect()).rejects.toThrow('503');
    expect(await builder.projects.findPreview('app')).toMatchObject({ url: app.url });
  });
});
