// A project's files: those that the host gives, those that a command makes, and those that the checks fetch.
import { webProject } from '../../packages/core/dist/index.js';
import { memorySandbox } from '../../packages/core/dist/testing.js';
import { callTool, DONE, open, pathOf, projectId, refuse, send, sizesOf, text, times } from './fixtures.mjs';

/** What is accepted must also reach a real sandbox, so a run follows. */
const writing = (fileOf) => async (size) => {
  const builder = open({ local: true });
  await builder.projects.create({ projectId });
  const [path, content = 'Text'] = fileOf(size);
  return () => builder.files.write(projectId, path, content).then(() => send(builder));
};

/** With a `package.json`, the given files are the whole project. */
const creating = (contentsOf) => (size) => {
  const named = contentsOf(size).map((content, index) => [index ? `${index % 100}/${index}` : 'package.json', content]);
  const [builder, files] = [open(), Object.fromEntries(named)];
  return () => builder.projects.create({ projectId, files });
};

function zeros(total) {
  const shared = Buffer.alloc(50e6);
  return sizesOf(total).map((size) => shared.subarray(0, size));
}

/** A file that a checkpoint leaves out is named in the command's result. */
const making =
  (commandOf, optionsOf = () => ({ local: true })) =>
  (size) =>
  async () => {
    const [note] = /\[Not saved.*/.exec(await callTool('bash', { command: commandOf(size) }, optionsOf(size))) ?? [];
    return note && refuse('skipped', note);
  };
const sparse = (total) => sizesOf(total).map((size, index) => `truncate -s ${size} part-${index}`);
const empties = (count) => `mkdir many && cd many && seq ${count} | xargs touch`;

/** A stand-in for a command that writes this many files, since reading them from a disk would take most of the run. */
function filling(count) {
  const made = times(count, (index) => ({ path: `many/${index}`, bytes: new Uint8Array() }));
  const onCommand = (_, { kind, sandbox }) =>
    kind === 'command' ? sandbox.writeFiles(made).then(() => ({})) : undefined;
  return { sandbox: memorySandbox({ onCommand }) };
}

const diffing = (versionsOf) => async (size) => {
  const builder = open();
  const [before, after] = versionsOf(size);
  await builder.projects.create({ projectId });
  const { checkpointId: from } = await builder.files.write(projectId, before === undefined ? 'b' : 'a', before ?? '');
  await builder.files.write(projectId, 'a', after);
  return async () =>
    (await builder.checkpoints.diff(projectId, { from }))[0].patch ?? refuse('no patch', 'The diff has no patch.');
};
const lines = (count, word) => times(count, (index) => `${word} ${index}\n`).join('');
const NO_PATCH = { says: /no patch/ };

/** `script` answers for each module, given its `number`. */
const checking = (scriptOf) => (size) => async () => {
  const answer = `const number = Number(request.url.slice(1));
    response.setHeader('content-type', number ? 'text/javascript' : 'text/html');
    if (!number) return response.end('<script type="module" src="/1"></script>');
    ${scriptOf(size)}`;
  const errors = [];
  const type = { answer, checks: webProject.checks.filter(({ name }) => name === 'modules') };
  const steps = [{ calls: [{ name: 'write_file', input: { path: 'a.txt', content: 'A' } }] }, DONE];
  await send(open({ local: true, type, steps, onError: (error) => errors.push(error) }));
  if (errors.length > 0) throw errors[0].cause ?? errors[0];
};
const manyModules = (count) =>
  `response.end(number > 1 ? '' : Array.from({ length: ${count - 1} }, (_, at) => 'import "/' + (at + 2) + '";').join(''))`;

export const files = [
  ['file bytes', 50_000_000, 'too_large', writing((size) => ['a.bin', Buffer.alloc(size)])],
  ['path', 1_024, 'invalid_input', writing((length) => [pathOf(length)])],
  ['name', 255, 'invalid_input', writing((length) => [text(length)])],
  ['folder depth', 64, 'invalid_input', writing((depth) => [`${'d/'.repeat(depth)}a`])],
  ['project bytes', 500_000_000, 'too_large', creating(zeros)],
  ['project files', 50_000, 'too_large', creating((count) => times(count, String))],
  [
    'project files, ten times over',
    50_000,
    'too_large',
    creating((count) => times(count, String)),
    { past: 500_000, edge: false },
  ],
  ["a command's file bytes", 50_000_000, 'skipped', making((size) => `truncate -s ${size} a.bin`)],
  [
    "a command's project bytes",
    500_000_000,
    'skipped',
    making((total) => ['rm serve.cjs', ...sparse(total)].join(';')),
  ],
  [
    "a command's project files",
    50_000,
    'skipped',
    making(
      () => 'make',
      (count) => filling(count - 1),
    ),
  ],
  ["a command's ignored files", 100_000, 'skipped', making((count) => `echo many > .gitignore; ${empties(count - 2)}`)],
  [
    "a command's folder depth",
    99,
    'skipped',
    making((depth) => `mkdir -p ${'d/'.repeat(depth)}`),
    { says: /100 levels/ },
  ],
  ['diff bytes', 1_000_000, 'no patch', diffing((size) => [undefined, '\n'.repeat(size)]), NO_PATCH],
  ['diff lines', 2_000, 'no patch', diffing((count) => [lines(1_000, 'old'), lines(count - 1_000, 'new')]), NO_PATCH],
  ['checked modules', 5_000, 'too_large', checking(manyModules)],
  // Lexing a module takes about five times its size, so one of 100 MB cannot fit the cap.
  [
    'checked module bytes',
    100_000_000,
    'too_large',
    checking((size) => `response.end(Buffer.alloc(${size}, ' '))`),
    { edge: false },
  ],
];
