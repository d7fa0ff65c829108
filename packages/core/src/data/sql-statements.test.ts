import fc from 'fast-check';
import { expect, it } from 'vitest';
import { statementsIn } from './sql-statements.js';

const STATEMENTS = [
  "insert into t values ('a;b', 'it''s; so', 'c:\\')",
  "select e'it\\'s; so', date'2030-01-02'",
  'select "odd;""name", price$1 from t',
  'select 1 -- why; not\n+ 2',
  'select /* a; /* b; */ c; */ 3',
  'create function f() returns int as $$ begin return 1; end $$ language plpgsql',
  'do $café$ begin perform $$;$$; end $café$',
  'create function g() returns int begin atomic select case when true then 1 end; select 2; end',
  'create rule r as on insert to t do also (notify a; notify b)',
];
const GAPS = [';', ';\n\n', "; -- it's next;\n", ';;/* ; */ '];

it('finds each statement and its place, whatever it holds', () => {
  const pairs = fc.array(fc.tuple(fc.constantFrom(...STATEMENTS), fc.constantFrom(...GAPS)));
  fc.assert(
    fc.property(pairs, fc.constantFrom(...STATEMENTS), (given, last) => {
      const sql = given.flat().join('') + last;
      const found = statementsIn(sql);
      expect(found.map(({ text }) => text)).toEqual([...given.map(([text]) => text), last]);
      for (const { text, offset } of found) expect(sql.startsWith(text, offset)).toBe(true);
    }),
    { seed: 20 },
  );
});

it.each(["'", "e'", '"', '$a$', 'begin atomic '])('takes all that follows an open %s for one statement', (opening) => {
  expect(statementsIn(`select ${opening}${'x; '.repeat(300_000)}`)).toHaveLength(1);
});
