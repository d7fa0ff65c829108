import type { OutgoingHttpHeaders } from 'node:http';
import { describe, expect, it } from 'vitest';
import { ask } from '../../test/preview-servers.js';
import { proxiedApp, stopClock } from '../../test/proxied-app.js';

const PATH = '/__buildloop/errors';
const JSON_TYPE = { 'content-type': 'application/json' };
const bodyOf = (...messages: unknown[]): string => JSON.stringify({ messages });

async function reporter() {
  const proxied = await proxiedApp();
  const { visit, origin, builder } = proxied;
  return {
    ...proxied,
    report: async (body: string, headers?: OutgoingHttpHeaders) =>
      (await visit(PATH, { method: 'POST', headers: { origin, ...JSON_TYPE, ...headers }, body })).status,
    recorded: async () =>
      (await builder.projects.history('app')).flatMap((entry) =>
        entry.type === 'preview_errors' ? entry.messages : [],
      ),
  };
}

describe('a report of errors', () => {
  it("is recorded without the preview's address or key", async () => {
    const { report, recorded, origin, key } = await reporter();
    expect(await report(bodyOf(`Error at ${origin}/src/App.tsx:4`, `No route to ${key}.localhost`))).toBe(204);
    expect(await recorded()).toEqual(['Error at /src/App.tsx:4', 'No route to preview.localhost']);
  });

  it("is taken only from the preview's own pages", async () => {
    const { report, recorded, port, host } = await reporter();
    for (const origin of ['https://other.test', 'null']) expect(await report(bodyOf('Oh'), { origin })).toBe(403);
    const unnamed = await ask(port, PATH, { method: 'POST', headers: { host, ...JSON_TYPE }, body: bodyOf('Oh') });
    expect(unnamed.status).toBe(403);
    expect(await recorded()).toEqual([]);
  });

  it('never reaches a later project with the same id', async () => {
    const { report, recorded, visit, builder } = await reporter();
    stopClock();
    await visit();
    await builder.projects.delete('app');
    await builder.projects.create({ projectId: 'app' });
    expect(await report(bodyOf('From the old app'))).toBe(404);
    expect(await recorded()).toEqual([]);
  });

  it('is refused if it is malformed or too large', async () => {
    const { report, recorded } = await reporter();
    for (const body of ['', '{', 'null', bodyOf(), bodyOf(1), bodyOf('a'.repeat(2_001)), bodyOf(...'abcdefghijk')])
      expect(await report(body), body).toBe(400);
    expect(await report(bodyOf('Oh'), { 'content-type': 'text/plain' })).toBe(415);
    expect(await report('', { 'content-length': 65_537 })).toBe(413);
    expect(await report(bodyOf('Oh').padEnd(65_537), { 'transfer-encoding': 'chunked' })).toBe(413);
    expect(await recorded()).toEqual([]);
  });

  it('is told the limit that it passed', async () => {
    const { visit, origin } = await reporter();
    stopClock();
    const post = () =>
      visit(PATH, { method: 'POST', headers: { origin, ...JSON_TYPE }, body: bodyOf(...'abcdefghijk') });
    for (let n = 0; n < 30; n++) expect((await post()).text).toMatch(/10 texts of 2000 characters, in 65536 bytes/);
    expect((await post()).text).toContain('30 reports a minute');
  });

  it('is one of at most 30 a minute, of which ten messages are kept', async () => {
    const { report, recorded } = await reporter();
    const pass = stopClock();
    for (let n = 0; n < 30; n++) expect(await report(bodyOf(String(n).padEnd(2_000, '!')))).toBe(204);
    expect(await report(bodyOf('One too many'))).toBe(429);
    expect((await recorded()).map(({ length }) => length)).toEqual(Array(10).fill(1_000));
    pass(60_000);
    expect(await report(bodyOf('A minute later'))).toBe(204);
  });
});
