import { expect, it } from 'vitest';
import { DONE } from '../../test/loops.js';
import { bash, prompt, textIn, watchedProvider } from '../../test/projects.js';
import { ofType, scriptedBuilder, write } from '../../test/runs.js';

const KEY = 'sk_live_0123456789';
const MASK = '[secret:STRIPE_KEY]';
const edit = (path, old_string, new_string) => ({ name: 'edit_file', input: { path, old_string, new_string } });

async function after(call) {
  const { sandbox, made, spawned } = watchedProvider(
    {},
    { files: { 'server.ts': `pay('${KEY}');`, 'src/pay.ts': 'pay();', 'web/.env': `VITE_PAY=yours\nPAY=${KEY}\n` } },
  );
  const { builder } = scriptedBuilder([{ calls: [call] }, DONE], {
    sandbox,
    checks: false,
    secrets: () => ({ STRIPE_KEY: KEY }),
  });
  const [result] = ofType((await prompt(builder)).events, 'tool_result');
  return { ...result, spawned, content: call.input.path && (await textIn(made[0], call.input.path)) };
}

it.each([
  ['a new file', write('src/new.ts', `pay('${MASK}');`)],
  ['a file that lacks it', write('src/pay.ts', `pay('${MASK}');`)],
  ['an edit of such a file', edit('src/pay.ts', '()', `('${MASK}')`)],
  ['a new file, in base64', write('src/new.ts', '[secret:STRIPE_KEY:base64]')],
  ['a variable that browsers get', write('.env', `VITE_STRIPE=${MASK}\n`)],
  ['an env file that is served', write('public/.env', `STRIPE=${MASK}\n`)],
  ['an example env file', write('.env.example', `STRIPE=${MASK}\n`)],
])('a mask in %s is refused, with the variable to use', async (_, call) => {
  const { isError, output, content } = await after(call);
  expect([isError, output]).toEqual([true, expect.stringContaining('process.env.STRIPE_KEY')]);
  expect(content).toMatch(/^(?:missing|pay\(\);)$/);
});

it.each([
  ['a value', edit('web/.env', 'yours', MASK)],
  ['a name', edit('web/.env', '\nPAY', '\nVITE_KEY')],
])('an edit of %s that would give browsers a secret is refused', async (_, call) => {
  expect(await after(call)).toMatchObject({ isError: true, content: `VITE_PAY=yours\nPAY=${KEY}\n` });
});

it('a mask that stands for nothing is not written as text', async () => {
  expect(await after(write('a.ts', '[secret:GONE]'))).toMatchObject({
    output: expect.stringContaining('does not have'),
    content: 'missing',
  });
});

it('a mask in a command is refused, with the variable to use', async () => {
  const { output, spawned } = await after(bash(`echo ${MASK} > src/pay.ts`));
  expect([output, spawned]).toEqual([expect.stringContaining('"$STRIPE_KEY"'), ['server']]);
});

it.each([
  ['a rewrite of the file that had it', write('server.ts', `charge('${MASK}');`), `charge('${KEY}');`],
  ['an edit of it', edit('server.ts', `pay('${MASK}')`, `charge('${MASK}')`), `charge('${KEY}');`],
  ['a new file, where the model wrote the value itself', write('a.ts', `'${KEY}'`), `'${KEY}'`],
  ['an env file', write('.env.local', `STRIPE=${MASK}\n`), `STRIPE=${KEY}\n`],
])('a mask is restored in %s', async (_, call, content) => {
  expect(await after(call)).toMatchObject({ isError: false, content });
});
