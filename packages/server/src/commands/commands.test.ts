import { COMMANDS } from '@buildloop/core/client';
import { memorySandbox } from '@buildloop/core/testing';
import { unzipSync } from 'fflate';
import { expect, it } from 'vitest';
import { until, write } from '../../../core/test/runs.js';
import { ask, DONE, served } from '../../test/served.js';

const projectId = 'a:crème/brûlée 100%?#';
const textOf = (bytes: Uint8Array) => Buffer.from(bytes).toString();

it('serves each command that the client has a method for', async () => {
  const { paths } = await (await (await served()).call('GET /openapi.json')).json();
  const names = Object.values(paths).flatMap((path) => Object.values(path).map(({ operationId }) => operationId));
  expect(names).toEqual(expect.arrayContaining(Object.keys(COMMANDS)));
});

it('sends, answers and aborts through the client', async () => {
  const { client: connect, model } = await served([{ calls: [ask('Which theme?')] }, { fault: 'stall' }]);
  const client = connect();
  const request = { projectId, prompt: 'Go', idempotencyKey: 'once' };
  const started = await client.send(request);
  expect(await client.send(request)).toEqual({ runId: started.runId, seq: 1 });
  await expect(client.send({ projectId, prompt: 'Again' })).rejects.toMatchObject({ code: 'busy' });

  const { questionId } = (await until(client.events(projectId), 'question')).at(-1);
  await client.answer({ projectId, questionId, answer: 'Dark' });
  await expect(client.answer({ projectId, questionId, answer: 'Light' })).rejects.toMatchObject({
    code: 'question_closed',
  });
  await expect.poll(() => model.requests).toHaveLength(2);

  expect(await client.abort(projectId)).toBe(true);
  expect((await until(client.events(projectId), 'run_finished')).at(-1)).toMatchObject({ status: 'aborted' });
  expect(await client.abort(projectId)).toBe(false);
});

it('keeps every byte of a file, under any name, and never serves it as a page', async () => {
  const { client: connect, call } = await served();
  const { projects, files } = connect();
  const bytes = Uint8Array.from({ length: 256 }, (_, index) => index);
  const text = '\ufeff<script>alert("é")</script>\r\n';
  await projects.create({ projectId, files: { 'public/logo é.png': bytes } });
  await files.write(projectId, 'my page + #1 & 100%.html', text);
  await files.write(projectId, '2024', '');

  expect(await files.read(projectId, 'public/logo é.png')).toEqual(bytes);
  expect(textOf(await files.read(projectId, 'my page + #1 & 100%.html'))).toBe(text);
  expect(await files.list(projectId)).toContainEqual(expect.objectContaining({ path: '2024', size: 0 }));
  const { headers } = await call(`GET /projects/${encodeURIComponent(projectId)}/file?path=index.html`);
  expect(Object.fromEntries(headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': 'attachment',
    'x-content-type-options': 'nosniff',
  });

  await files.delete(projectId, '2024');
  await expect(files.read(projectId, '2024')).rejects.toMatchObject({ code: 'not_found' });
});

it('lists, compares, reverts, forks, exports and deletes', async () => {
  const { client, builder } = await served([{ calls: [write('a.txt', 'one\n')] }, DONE]);
  const { projects, files, checkpoints } = client();
  await (await builder.send({ projectId, prompt: 'Go' })).result;
  const { checkpointId } = (await checkpoints.list(projectId)).at(-1);
  await files.write(projectId, 'a.txt', 'two\n');

  expect(await checkpoints.list(projectId)).toEqual(await builder.checkpoints.list(projectId));
  expect(await checkpoints.diff(projectId, { from: checkpointId })).toEqual([
    { path: 'a.txt', change: 'modified', patch: expect.stringContaining('-one\n+two') },
  ]);
  expect(textOf(await files.read(projectId, 'a.txt', { checkpointId }))).toBe('one\n');
  expect(await projects.fork(projectId, { projectId: 'a:copy' })).toMatchObject({ id: 'a:copy', type: 'web' });
  await checkpoints.revert(projectId, checkpointId);
  await expect(checkpoints.revertToWorking(projectId)).rejects.toMatchObject({ code: 'not_found' });
  const exported = async (id: string) => textOf(unzipSync(await projects.exportZip(id))['a.txt']);
  expect([await exported(projectId), await exported('a:copy')]).toEqual(['one\n', 'two\n']);
  const page = await projects.history(projectId, { after: 2, limit: 2 });
  expect(page).toMatchObject({ entries: [{ seq: 3 }, { seq: 4 }], next: 4 });
  const ends = await projects.history(projectId, { types: ['run_started', 'run_finished'], limit: 2 });
  expect([ends.entries.map(({ type }) => type), ends.next]).toEqual([['run_started', 'run_finished'], undefined]);
  expect(await projects.get(projectId)).not.toHaveProperty('previewKey');

  await projects.delete(projectId);
  await expect(projects.get(projectId)).rejects.toMatchObject({ code: 'not_found' });
});

it('opens a preview, and gives a production build as a zip', async () => {
  const sandbox = memorySandbox({
    async onCommand(command, { sandbox }) {
      const folder = /node_modules\/.buildloop-build-[\w-]+/.exec(command)?.[0];
      if (!folder) return undefined;
      await sandbox.writeFiles([{ path: `${folder}/index.html`, bytes: Buffer.from('Built') }]);
      return { exitCode: 0 };
    },
  });
  const { client, builder } = await served([], {}, { sandbox });
  const { projects } = client();
  await projects.create({ projectId });
  expect(await projects.openPreview(projectId)).toEqual({ url: (await builder.projects.findPreview(projectId)).url });
  expect(textOf(unzipSync(await projects.build(projectId))['index.html'])).toBe('Built');
});
