// What the cases share. Every model here is scripted.
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineProjectType, Orchestrator } from '../../packages/core/dist/index.js';
import { memorySandbox, scriptedModel } from '../../packages/core/dist/testing.js';
import { localSandbox } from '../../packages/sandbox-local/dist/index.js';

export const projectId = 'app';
export const DONE = { text: 'Done.' };
export const text = (length) => 'x'.repeat(length);
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));
/** A path of this length, none of whose names is too long. */
export const pathOf = (length) => `${text(99)}/`.repeat(Math.floor((length - 1) / 100)).padEnd(length, 'y');
/** Sizes of at most 50 MB that add up to `total`. */
export const sizesOf = (total) => times(Math.ceil(total / 50e6), (index) => Math.min(50e6, total - index * 50e6));
export const newFolder = () => mkdtempSync(join(tmpdir(), 'case-'));

export function refuse(code, message) {
  throw Object.assign(new Error(message), { code });
}

const closers = [];
export const onClose = (close) => closers.push(close);
export async function closeAll() {
  for (const close of closers.splice(0).reverse()) await close();
}

/** Serves on loopback, and gives the port. */
export async function listen(listener, upgrade = () => {}) {
  const server = createServer(listener).on('upgrade', upgrade).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onClose(() => server.close().closeAllConnections());
  return server.address().port;
}

export const scripted = (steps, options) =>
  scriptedModel(steps, { contextWindow: 100_000_000, chunkSize: 4_096, ...options });

/** A type whose template is one file, its dev server. `answer` is the body of a request listener. */
function typeWith({ answer = 'response.end()', ...fields }) {
  const folder = join(newFolder(), 'template');
  mkdirSync(folder);
  writeFileSync(
    join(folder, 'serve.cjs'),
    `require('node:http').createServer((request, response) => { ${answer} })
       .listen(process.env.PORT, process.env.HOST, () => console.log('http://localhost:' + process.env.PORT));`,
  );
  const commands = { installCommand: 'true', devCommand: 'node serve.cjs' };
  return defineProjectType({ name: 'web', template: { folder }, checks: [], ...commands, ...fields });
}

/** An orchestrator whose projects start with one file. With `local`, they have real folders and processes. */
export function open({ steps = [DONE], local, type = {}, ...options } = {}) {
  const builder = new Orchestrator({
    models: { default: scripted(steps) },
    sandbox: local ? localSandbox({ root: newFolder(), isolation: 'none' }) : memorySandbox(),
    projectTypes: [typeWith(type)],
    ...options,
  });
  onClose(() => builder.close({ drainMs: 0 }));
  return builder;
}

/** The result of a run, which throws its error if it did not complete. */
export async function completed(run) {
  const result = await (await run).result;
  return result.status === 'completed' ? result : refuse(result.error?.code, result.error?.message);
}

export const send = (builder, fields) => completed(builder.send({ projectId, prompt: 'Go', ...fields }));

export async function firstEvent(builder, wanted) {
  for await (const event of await builder.send({ projectId, prompt: 'Go' })) if (event.type === wanted) return event;
}

/** Has the model make one call, and gives what it was told. A call that failed throws `tool_error`. */
export async function callTool(name, input, options) {
  const builder = open({ steps: [{ calls: [{ name, input }] }, DONE], ...options });
  await send(builder);
  const [result] = await builder.projects.history(projectId, { types: ['tool_result'] });
  return result.isError ? refuse('tool_error', result.output) : result.output;
}

/** Throws `cut` with the note, if a text has one. */
export function unlessCut(output, note = /\[… .* …\]/) {
  const [found] = note.exec(output) ?? [];
  return found && refuse('cut', found);
}
