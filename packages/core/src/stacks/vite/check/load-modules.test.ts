import { describe, expect, it } from 'vitest';
import { DONE } from '../../../../test/loops.js';
import { prompt, watchedProvider } from '../../../../test/projects.js';
import { ofType, scriptedBuilder, write } from '../../../../test/runs.js';

const script = (code: string) => new Response(code, { headers: { 'content-type': 'text/javascript' } });

/** A run against a stand-in for the dev server. `serve` is told how often that has been started. */
async function runAgainst(serve: (path: string, starts: number) => Response) {
  const { sandbox, spawned } = watchedProvider();
  const starts = () => spawned.filter((kind) => kind === 'server').length;
  const asked: string[] = [];
  const fetchPreview = async (path: string) => {
    asked.push(path);
    if (path.startsWith('/__')) return new Response(null, { status: 204 });
    const page =
      '<script type="module" src="/main.js"></script><script type="module" src="https://cdn.example/a.js"></script>';
    return path === '/' ? new Response(page, { headers: { 'content-type': 'text/html' } }) : serve(path, starts());
  };
  const create = async (request) => Object.assign(await sandbox.create(request), { fetchPreview });
  const { builder, errors } = scriptedBuilder([{ calls: [write('a.txt')] }, DONE], {
    sandbox: { ...sandbox, create },
    maxTurns: 2,
  });
  return { ...(await prompt(builder)), starts: starts(), errors, asked };
}

describe('a dependency that answers 504', () => {
  // As a word, since a timestamp or an id may hold the same digits.
  const STATUS = /\b504\b/;
  const until = (start: number) => (path: string, starts: number) =>
    path === '/main.js'
      ? script('import "/node_modules/a.js?v=1";')
      : starts < start
        ? new Response('', { status: 504 })
        : script('');

  it('is fixed by one restart, and the model is never told', async () => {
    const { events, ...result } = await runAgainst(until(2));
    expect(result).toMatchObject({
      status: 'completed',
      starts: 2,
      errors: [],
      verdict: { reasons: [], warnings: ["No browser ran the app's pages."] },
    });
    expect(JSON.stringify([ofType(events, 'tool_result'), ofType(events, 'user_message')])).not.toMatch(STATUS);
  });

  it('after that too is reported to the host', async () => {
    expect(await runAgainst(until(9))).toMatchObject({
      status: 'completed',
      starts: 2,
      errors: [{ message: expect.stringMatching(STATUS) }],
      verdict: { status: 'unverified', warnings: ['The check "modules" could not be completed.'] },
    });
  });
});

it.each([
  ['import a, { b as c, /* d, */ e } from "/lib.js";', 'export const e = 1;', ['default export', 'export named "b"']],
  ['import * as all from "/lib.js"; import "/lib.js"; import("/lib.js");', '', []],
  [
    'export { a as b, default as c } from "/lib.js"; export * as d from "/lib.js";',
    'export default 1;',
    ['export named "a"'],
  ],
  ['import { a } from "/lib.js";', 'export * from "/main.js"; export * from "/lib.js";', ['export named "a"']],
  ['import { a } from "/lib.js";', 'export * from "https://cdn.example/a.js";', []],
  ['import { a } from "//cdn.example/a.js"; import("/pages/" + name);', '', []],
])('with %s against %s, misses %j', async (main, lib, missing) => {
  const { verdict, asked } = await runAgainst((path) => script(path === '/main.js' ? main : lib));
  expect(verdict.reasons).toEqual(missing.map((what) => `main.js: lib.js has no ${what}.`));
  expect(asked.filter((path) => !/^\/(?:main\.js|lib\.js|__.*|)$/.test(path))).toEqual([]);
});

it('gives up on modules that never end', async () => {
  const next = (path: string) => script([0, 1].map((digit) => `import "${path}${digit}";`).join(''));
  expect(await runAgainst(next)).toMatchObject({ errors: [{ code: 'too_large' }], verdict: { status: 'unverified' } });
});
