import fc from 'fast-check';
import { expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { bash, file, projectId, prompt, read, stored, textIn, watchedProvider } from '../../test/projects.js';
import { collect, lastWords, ofType, scriptedBuilder, until, write } from '../../test/runs.js';
import { Secrets } from './secrets.js';

// Not hexadecimal, so that no id or hash holds a piece of it by chance.
const KEY = 'zk/live+9f(8q7w)6c';

function setUp(steps, secrets = () => ({ PAY_KEY: KEY, DEBUG: 'true' })) {
  const provider = watchedProvider({
    env: () => `${KEY} ${encodeURIComponent(KEY)} ${btoa(KEY)} true`,
    flood: () => `${'x'.repeat(15_995)}${KEY}${'y'.repeat(40_000)}`,
    save: (box) => box.writeFiles([file('.env', `KEY=${KEY}\n`)]),
  });
  const envs = [];
  async function create(options) {
    const sandbox = await provider.sandbox.create(options);
    const spawn = sandbox.spawn.bind(sandbox);
    return Object.assign(sandbox, {
      spawn: (command, given) => envs.push([given.kind, given.env.PAY_KEY]) && spawn(command, given),
    });
  }
  return { ...provider, envs, ...scriptedBuilder(steps, { sandbox: { ...provider.sandbox, create }, secrets }) };
}

it('secrets reach the processes, and nothing that the model, the events or the log hold', async () => {
  const ask = { name: 'ask_user', input: { question: 'Which?' } };
  const leak = { text: `${'.'.repeat(25)}${KEY}`, calls: [write('a.ts', `${'.'.repeat(30)}${KEY}`)] };
  const { builder, model, envs, made } = setUp([
    { calls: [bash('env'), bash('flood'), bash('save'), read('.env'), ask] },
    leak,
    DONE,
  ]);
  const run = await builder.send({ projectId, prompt: `Use ${KEY}` });
  await builder.answer({ projectId, questionId: (await until(run, 'question')).at(-1).questionId, answer: KEY });
  const events = await collect(run);

  expect(envs.slice(0, 2)).toEqual([
    ['server', KEY],
    ['command', KEY],
  ]);
  expect(ofType(events, 'tool_result')[0].output).toBe(
    '[secret:PAY_KEY] [secret:PAY_KEY:url] [secret:PAY_KEY:base64] true\n[Exit code 0.]',
  );
  expect(lastWords(model.requests[0])).toContain('PAY_KEY, DEBUG');
  const kept = await textIn(made[0], /\.mana\/output\/\w+\.txt/.exec(ofType(events, 'tool_result')[1].output)[0]);
  const streamed = events.map(({ delta }) => delta).join('');
  expect(
    JSON.stringify([events, streamed, kept, model.requests, await builder.projects.history(projectId)]),
  ).not.toMatch(/zk\/l|8q7w/);
});

it('a file that the model reads and rewrites keeps its secret', async () => {
  const { builder } = setUp([
    { calls: [bash('save')] },
    { calls: [write('.env', 'KEY=[secret:PAY_KEY]\nMORE=1\n')] },
    DONE,
  ]);
  await prompt(builder);
  expect(await stored(builder, '.env')).toBe(`KEY=${KEY}\nMORE=1\n`);
});

it('the dev server restarts when they change, and only then', async () => {
  let PAY_KEY = KEY;
  const { builder, envs } = setUp([DONE, DONE, DONE], () => ({ PAY_KEY }));
  await prompt(builder);
  await prompt(builder);
  PAY_KEY = 'rotated-key';
  await prompt(builder);
  expect(envs).toEqual([
    ['server', KEY],
    ['server', 'rotated-key'],
  ]);
});

it.each([{ PORT: '1' }, { 'A B': KEY }, { KEY: 5 }])(
  '%j is refused by name, and without its value',
  async (secrets) => {
    const error = await prompt(setUp([], () => secrets).builder).catch((thrown) => thrown);
    expect([error.code, error.message.includes(Object.keys(secrets)[0]), error.message.includes(KEY)]).toEqual([
      'invalid_input',
      true,
      false,
    ]);
  },
);

it('text is masked the same however it is cut', () => {
  const secrets = new Secrets({ A: 'abababab', B: 'abababab-cc', C: 'line one!\nline two!' });
  const piece = fc.constantFrom('ab', 'abab', 'a', '-c', 'c', ' ', 'line one!', '\n', 'line ', 'two!');
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30 }), (pieces) => {
      let sent = '';
      const stream = secrets.stream((text) => {
        sent += text;
      });
      for (const text of pieces) stream.push(text);
      stream.end();
      expect(sent).toBe(secrets.mask(pieces.join('')));
    }),
    { seed: 1, numRuns: 2_000 },
  );
});

it('each form of a secret comes back as it was, and the first line of a PEM key is no secret', () => {
  const PEM = '-----BEGIN PRIVATE KEY-----\nfirst+line+of+it\nsecond+line+of+it\n-----END PRIVATE KEY-----';
  const secrets = new Secrets({ KEY, PEM });
  const text = [KEY, encodeURIComponent(KEY), btoa(KEY), PEM, JSON.stringify(PEM), ...PEM.split('\n')].join(' | ');

  expect(secrets.mask(text)).not.toMatch(/8q7w|of\+it/);
  expect(secrets.unmask(secrets.mask(text))).toBe(text);
  expect(secrets.mask('-----BEGIN PRIVATE KEY-----')).toBe('-----BEGIN PRIVATE KEY-----');
});

it('a command that happens to hold one runs as the model wrote it', async () => {
  const { builder, spawned } = setUp([{ calls: [bash('mkdir production')] }, DONE], () => ({ STAGE: 'production' }));
  await prompt(builder);
  expect(spawned).toContain('mkdir production');
});

it("an error of the host's function goes to onError, and not into the log", async () => {
  let calls = 0;
  const { builder, errors } = setUp([], () => (++calls > 1 ? Promise.reject(new Error('token=hush')) : {}));
  expect((await prompt(builder)).error.message).toContain('could not be fetched');
  expect(JSON.stringify(await builder.projects.history(projectId))).not.toContain('hush');
  expect(errors).toMatchObject([{ cause: { message: 'token=hush' } }]);
});
