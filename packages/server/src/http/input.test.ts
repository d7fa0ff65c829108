import { describe, expect, it } from 'vitest';
import { DONE, refusalOf, served } from '../../test/served.js';
import { createHandler } from '../index.js';

const projectId = 'a:habits';

describe('bad input', () => {
  it.each([
    ['POST /stream', { prompt: 'Go' }, /projectId/],
    ['POST /stream', { projectId }, /prompt/],
    ['POST /send', { projectId, prompt: ' \n' }, /prompt/],
    ['POST /send', { projectId, prompt: 7 }, /prompt/],
    ['POST /send', { projectId, prompt: 'Go', images: Array(1_000).fill(0) }, /images: .*8/],
    ['POST /send', { projectId: 'a:\0', prompt: 'Go' }, /projectId/],
    ['POST /send', { projectId, prompt: 'x'.repeat(200_001) }, /prompt.*200000/],
    ['POST /send', { projectId, prompt: 'Go', type: 'desktop' }, /type.*desktop|desktop.*type/s],
    ['POST /send', { projectId, prompt: 'Go', model: 'other' }, /model.*other|other.*model/is],
    ['POST /stream', { projectId, prompt: 'Go', Mode: 'plan' }, /Unrecognized key: "Mode"/],
    ['POST /send', { projectId, prompt: 'Go', ['x'.repeat(5_000)]: 1 }, /^.{1,600}$/],
    ['POST /send', '{"projectId":', /not valid JSON/],
    ['POST /send', '[]', /JSON object/],
    ['POST /send', Buffer.from('{"prompt":"\xe9"}', 'latin1'), /UTF-8/],
    ['POST /stream?after=1', { projectId, prompt: 'Go' }, /after.*query/],
    [`POST /projects/${projectId}?type=mobile`, {}, /type.*query/],
    ['POST /answer', { projectId, answer: 'Dark' }, /questionId/],
    ['POST /answer', { projectId, questionId: 'q', answer: 'x'.repeat(100_001) }, /answer.*100000/],
    ['POST /decide', { projectId, approvalId: 'a', decision: 'deny', reason: 'x'.repeat(2_001) }, /reason.*2000/],
    [`GET /events/${projectId}?after=-1`, undefined, /after/],
    ['GET /projects?limit=5000', undefined, /limit/],
    [`GET /projects/${projectId}/file`, undefined, /path/],
    [`GET /projects/${projectId}/file?path=${'a'.repeat(5_000)}`, undefined, /path.*1024/],
    [`POST /projects/${projectId}`, { files: { 'a.png': { base64: '!' } } }, /files\.a\.png/],
  ])('to %s is a 400 that names its cause (%#)', async (route, body, cause) => {
    const { call, builder, faults } = await served();
    expect(await refusalOf(call(route, body))).toMatchObject({ status: 400, message: expect.stringMatching(cause) });
    expect([await builder.projects.list(), faults]).toEqual([[], []]);
  });

  it('that leads out of the project is refused', async () => {
    const { call, builder } = await served();
    await builder.projects.create({ projectId });
    for (const method of ['GET', 'PUT', 'DELETE']) {
      const refusal = await refusalOf(call(`${method} /projects/${projectId}/file?path=../outside.txt`));
      expect(refusal).toMatchObject({ status: 400, code: 'outside_project' });
    }
  });

  it('for no route is a 404 that says where to look', async () => {
    const { call } = await served();
    expect(await refusalOf(call('GET /send'))).toMatchObject({
      status: 404,
      message: expect.stringContaining('openapi'),
    });
  });
});

it('takes a body as an editor saves it, with a BOM and CRLF', async () => {
  const { call, builder } = await served([DONE]);
  await call('POST /send', `\ufeff{\r\n"projectId": "a:café 1",\r\n"prompt": "Crème"\r\n}\r\n`);
  expect((await builder.projects.history('a:café 1'))[0]).toMatchObject({ prompt: 'Crème' });
});

it("reads a query's list, repeated or with commas, and passes over a name that is not the route's", async () => {
  const { call, builder } = await served([DONE]);
  await (await builder.send({ projectId, prompt: 'Go' })).result;
  const query = 'types=run_started,step_finished&types=run_finished&token=secret';
  const { entries } = await (await call(`GET /projects/${projectId}/history?${query}`)).json();
  expect(entries.map(({ type }) => type)).toEqual(['run_started', 'step_finished', 'run_finished']);
});

describe('a body with many values', () => {
  const withValues = (count: number) => ({ more: Array(count - 2).fill(0) });

  it('is parsed up to 200,000, and what is inside a string does not count', async () => {
    const { call } = await served();
    for (const body of [withValues(200_000), { more: '\\",[{'.repeat(100_000) }])
      expect((await refusalOf(call(`POST /abort/${projectId}`, body))).message).toContain('Unrecognized key: "more"');
  });

  it.each([
    ['side by side', withValues(200_001)],
    ['nested, before it is parsed', '['.repeat(200_000)],
  ])('is refused past that, %s', async (_how, body) => {
    const { call } = await served();
    expect(await refusalOf(call(`POST /abort/${projectId}`, body))).toMatchObject({
      status: 413,
      message: expect.stringContaining('200000 JSON values'),
    });
  });
});

describe('a body over the limit', () => {
  const limits = { bodyBytes: 1_000, uploadBytes: 5_000 };

  it('is refused by its stated length, and an upload may be larger', async () => {
    const { call, builder } = await served([], { limits });
    await builder.projects.create({ projectId });
    const put = (size: number) => call(`PUT /projects/${projectId}/file?path=a.bin`, new Uint8Array(size));
    const sent = await refusalOf(call('POST /answer', { projectId, answer: 'x'.repeat(1_000) }));
    expect(sent).toMatchObject({ status: 413, code: 'too_large', message: expect.stringContaining('1000') });
    expect([(await put(5_000)).status, (await put(5_001)).status]).toEqual([200, 413]);
  });

  it('is refused while it is still coming', async () => {
    const { call } = await served([], { limits });
    const unending = new ReadableStream({ start: (body) => body.enqueue(new Uint8Array(2_000)) });
    expect(await refusalOf(call('POST /answer', unending))).toMatchObject({ status: 413 });
  });

  it('is read for a prompt, which may hold images, only with leave to upload', async () => {
    const { call, authorize } = await served([DONE], { limits });
    const send = (size: number, headers = {}) => call('POST /send', { projectId, prompt: 'x'.repeat(size) }, headers);
    const stranger = { authorization: '' };
    const unending = new ReadableStream({ start: (body) => body.enqueue(new Uint8Array(2_000)) });
    expect(await refusalOf(call('POST /send', unending, stranger))).toMatchObject({ status: 413 });
    expect((await refusalOf(send(1_000, stranger))).message).toMatch(/1000 bytes.*"upload"/);
    expect((await refusalOf(send(5_000))).message).toContain('5000');

    authorize.mockClear();
    expect((await send(1_000)).status).toBe(200);
    expect(authorize.mock.calls.map(([, asked]) => asked)).toEqual([
      { action: 'upload' },
      { action: 'send', projectId },
    ]);
  });
});

it.each([
  [undefined, /authorize: is required/],
  [{ authorize() {}, origins: ['*'] }, /origins\.0/],
  [{ authorize() {}, origins: ['https://example.com/app'] }, /origins\.0/],
  [{ authorize() {}, basePath: 'vibe' }, /basePath/],
  [{ authorize() {}, limits: { bodyBytes: 0 } }, /limits\.bodyBytes/],
])('createHandler refuses the options %o', async (options, cause) => {
  const { builder } = await served();
  expect(() => createHandler(builder, options)).toThrow(cause);
});
