import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyEdit } from './apply-edit.js';
import { occurrences } from './occurrences.js';

/** The new text, or `!` and the problem. */
function edited(text: string, search: string, replacement: string, all = false): string {
  const outcome = applyEdit(text, { search, replacement, all, maxLength: 1_000_000 });
  return 'problem' in outcome ? `!${outcome.problem}` : outcome.text;
}

type Row = [name: string, file: string, search: string, replacement: string, expected: string];

describe('an edit', () => {
  it.each<Row>([
    ['takes dollar patterns as text', 'a X b', 'X', "$$ $& $` $' $1", "a $$ $& $` $' $1 b"],
    ['prefers the exact match', 'a  b\na b\n', 'a b', 'a c', 'a  b\na c\n'],
    ['writes CRLF in a CRLF file', 'a\r\nb\r\n', 'a\nb', 'a\nx\nb\ny', 'a\r\nx\r\nb\r\ny\r\n'],
    ['writes LF in an LF file', 'a\nb\n', 'a\r\nb', 'a\r\nx\r\nb', 'a\nx\nb\n'],
    ['extends a last line that has no ending', 'a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
    ['keeps an ending when the next line moves', 'a\nb\r\nc\n', 'a\nb\nc', 'a\nb\n  c', 'a\nb\r\n  c\n'],
    ['keeps separate accents', 'cafe\u0301Menu = 1', 'caf\u00e9Menu = 1', 'caf\u00e9Menu = 2', 'cafe\u0301Menu = 2'],
    ['finds part of a word with separate accents', 'cafe\u0301s', 'caf\u00e9', 'bar', 'bars'],
    ['does not part a letter from its accent', 'cafe\u0301 cafe', 'cafe', 'bar', 'cafe\u0301 bar'],
    ['finds Korean in parts', '한글 a'.normalize('NFD'), '글 a', '글 b', '한글 b'.normalize('NFD')],
    [
      'keeps tabs and trailing spaces',
      '\tlet n = 1;  \n\tgo();\n',
      '  let n = 1;\n  go();',
      '  let n = 2;\n  go();',
      '\tlet n = 2;  \n\tgo();\n',
    ],
    [
      'keeps quotes, dashes and spaces',
      '“a” – it’s\u00a01 — “b”',
      `"a" - it's 1`,
      `"a" - it's 2`,
      '“a” – it’s\u00a02 — “b”',
    ],
    ['keeps blank lines', 'a();\n\n\nb();\n', 'a();\nb();', 'a();\nc();', 'a();\n\n\nc();\n'],
    [
      'indents new lines with tabs',
      '\tif (a) {\n\t}\n',
      '  if (a) {\n  }',
      '  if (a) {\n    b();\n  }',
      '\tif (a) {\n\t\tb();\n\t}\n',
    ],
    ['indents new lines with spaces', '    a();\n', '\ta();', '\tif (b)\n\t\ta();', '    if (b)\n        a();\n'],
    [
      'scales new levels',
      'a {\n    b\n}',
      'a {\n  b\n}',
      'a {\n  b {\n    c\n  }\n}',
      'a {\n    b {\n        c\n    }\n}',
    ],
    ['shifts a shallower line too', '      a\n      b;\n', '  a\n  b;', '  a\n  b;\nc', '      a\n      b;\n    c\n'],
    ['leaves the next line alone after a removal', '  a\n  b\n  c\n', 'a\nb\n', 'a\n', '  a\n  c\n'],
    ['indents a line added at the end', '  a\n  b\n  c\n', 'a\nb\n', 'a\nb\nx\n', '  a\n  b\n  x\n  c\n'],
    ['deletes whole lines', 'a\r\n\tb \r\n\tc\r\n', '  b\n', '', 'a\r\n\tc\r\n'],
    ['adds a line where the file has no last ending', 'a\nb', 'b\n', 'b\nc\n', 'a\nb\nc\n'],
    ['adds a line before the first', 'a\n', '\na', 'x\na', 'x\na\n'],
    ['adds a word where the file has no space', 'a\n', 'a ', 'a b', 'a b\n'],
    ['takes an indented search for a whole line', 'if (a) go();\n\tgo();\n', '  go();\n', '', 'if (a) go();\n'],
  ])('%s', (_name, file, search, replacement, expected) => {
    expect(edited(file, search, replacement)).toBe(expected);
  });

  it.each<Row>([
    ['two exact matches', 'x\ny\nx\n', 'x', 'z', '2 times, at lines 1, 3.'],
    ['overlapping matches', 'aaa', 'aa', 'b', '2 times, at line 1 (repeatedly).'],
    ['many matches', 'x\n'.repeat(50), 'x', 'z', 'over 10 times, first at lines 1, 2,'],
    ['both forms of an accent', 'caf\u00e9\ncafe\u0301', 'caf\u00e9', 'z', 'lines 1, 2.'],
    ['two loose matches', '\tlet n = 1;  \n\tgo();\n'.repeat(2), '  let n = 1;\n  go();', 'z', 'lines 1, 3.'],
    ['a line that is only the end of one', 'if (a) go();\n', '  go();\n', '', 'is not in the file'],
    ['a line that is only the start of one', 'a = 1 + 2\n', 'a = 1\n', '', 'is not in the file'],
    ['a loose match inside a word', 'n  = 10', 'n = 1', 'n = 2', 'is not in the file'],
    ['an empty search', 'a', '', 'b', 'is not in the file'],
    ['line numbers', 'a\nb\n', '1\ta\n2\tb', 'c', 'Leave out the line numbers'],
    ['no change', 'a', 'a', 'a', 'are the same'],
    ['no change but in endings', 'a\r\n', 'a\r\n', 'a\n', 'already reads'],
  ])('refuses %s', (_name, file, search, replacement, expected) => {
    expect(edited(file, search, replacement)).toMatch(/^!/);
    expect(edited(file, search, replacement)).toContain(expected);
  });

  it('shows the nearest real lines after a miss', () => {
    const file = `${'const other = 0;\n'.repeat(40)}const total = price * count;\n${'const other = 0;\n'.repeat(40)}`;
    const problem = edited(file, 'const total = count * price;', '');
    expect(problem).toContain('41\tconst total = price * count;');
    expect(problem.split('\n')).toHaveLength(6);
  });

  it('shows the nearest part of a very long line', () => {
    const problem = edited(`${'a();'.repeat(9_000)}total=price*count;${'a();'.repeat(9_000)}`, 'total=count*price', '');
    expect(problem).toContain('total=price*count');
    expect(problem.length).toBeLessThan(400);
  });

  it('replaces all, each with its own ending and in either form of an accent', () => {
    expect(edited('\u00e9\r\ne\u0301\n', '\u00e9', 'a\nb', true)).toBe('a\r\nb\r\na\nb\n');
    expect(edited('aaaaa', 'aa', 'b', true)).toBe('bba');
  });

  it('bounds what replacing all can do', () => {
    expect(edited('a'.repeat(2_000), 'a', 'b'.repeat(1_000), true)).toContain('longer than 1000000');
    expect(edited('a'.repeat(100_001), 'a', 'b', true)).toContain('over 100000 times');
  });

  it.each(['a', ' '])('survives a run of five million %j', (char) => {
    expect(edited(`${char.repeat(5_000_000)}字`, 'no match', '')).toContain('is not in the file');
  });

  it('keeps the bytes around a rewrite too large to compare', () => {
    const [old, next] = ['a;'.repeat(2_000), 'b,'.repeat(2_000)];
    expect(edited(`‘x’\r\n${old}\n‘y’`, `'x'\n${old}\n'y'`, `'x'\n${next}\n'y'`)).toBe(`‘x’\r\n${next}\n‘y’`);
  });
});

describe('any edit', () => {
  const seeded = { seed: 3, numRuns: 1_000 };
  const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 14 });
  const plain = textOf('a', 'b', ' ', '\t', '\n', '$&', '😀', ';');
  const messy = textOf('a', ' ', '\t', '\n', '\r\n', '\r', '’', "'", 'e\u0301', '\u00e9', '😀', '≠'.normalize('NFD'));

  it('finds what a plain scan finds', () => {
    fc.assert(
      fc.property(textOf('a', 'b'), fc.stringMatching(/^[ab]{1,4}$/), (text, needle) => {
        const expected = [...text].map((_, at) => at).filter((at) => text.startsWith(needle, at));
        expect([...occurrences(text, needle)]).toEqual(expected);
      }),
      seeded,
    );
  });

  it('is a plain splice where the text is there as given', () => {
    fc.assert(
      fc.property(plain, plain, plain, plain, (before, search, after, replacement) => {
        fc.pre(search !== '' && search !== replacement);
        const text = before + search + after;
        expect(edited(text, search, replacement, true)).toBe(text.split(search).join(replacement));
      }),
      seeded,
    );
  });

  it('changes no byte outside its match, and reads as the replacement inside it', () => {
    const asSeen = (text: string): string => text.normalize('NFC').replaceAll('’', "'");
    const gist = (text: string): string => asSeen(text).replace(/\s+/g, ' ');
    fc.assert(
      fc.property(messy, messy, messy, messy, (before, middle, after, replacement) => {
        const search = asSeen(middle).replace(/[ \t]+/g, ' ');
        fc.pre(gist(search) !== gist(replacement));
        const result = edited(`${before}<${middle}>${after}`, `<${search}>`, `<${replacement}>`);
        const [head, inside = '', tail] = result.split(/[<>]/);
        expect([head, gist(inside), tail]).toEqual([before, gist(replacement), after]);
      }),
      seeded,
    );
  });

  it('keeps every ending, indent and trailing space when one word changes', () => {
    const line = fc.tuple(fc.constantFrom('', '\t', '    '), fc.constantFrom('', ' '), fc.constantFrom('\n', '\r\n'));
    fc.assert(
      fc.property(fc.array(line, { minLength: 1 }), fc.nat(), fc.boolean(), (lines, pick, exact) => {
        const file = lines.map(([indent, space, ending], at) => `${indent}w${at}();${space}${ending}`).join('');
        const search = exact ? file.replaceAll('\r', '') : lines.map((_, at) => `  w${at}();\n`).join('');
        const word = `w${pick % lines.length}(`;
        expect(edited(file, search, search.replace(word, 'x('))).toBe(file.replace(word, 'x('));
      }),
      seeded,
    );
  });
});
