import { describe, expect, it } from 'vitest';
import { refuseElision } from './elision.js';

const rows = (name: string, count = 40): string =>
  Array.from({ length: count }, (_, at) => `${name}(${at});\n`).join('');
const writing =
  (after: string, before = rows('old')) =>
  () =>
    refuseElision('a.tsx', before, after);

const STAND_INS = [
  '// ... rest of the code',
  '// Rest of the component remains the same',
  '// ... existing code ...',
  '// ... keep existing code (imports and state)',
  '  {/* ...other rows as before... */}',
  '{/*...existing JSX...*/}',
  '/* Previous styles unchanged */',
  '// Your existing logic goes here',
  '// Handlers omitted for brevity',
  '<!-- ... rest of the document ... -->',
  '# ... remaining config ...',
  '[Rest of the README remains unchanged]',
  '*(Remaining sections stay the same)*',
  '... rest of the file ...',
  'The rest of the document remains the same.',
  '// ... resto del código',
  '// El resto del código permanece igual'.normalize('NFD'),
  '{/* Resto del componente sin cambios */}',
  '// ... código existente ...',
  '// ... reste du code inchangé',
  '// 其余代码保持不变',
];
const DOUBTFUL = [
  '// ...',
  '...',
  '{/* … */}',
  'function total() { /* ... */ }',
  '// ...and the footer',
  '// The header stays the same',
  '{/* Rest of the content */}',
  '// unchanged',
  '// (sin cambios)',
];
const HONEST = [
  'const {a, ...rest} = p',
  '...rest',
  '...existingStyles,',
  '...other.styles',
  '[...rows, next]',
  '[...existing, code]',
  '// ...rest goes to the input',
  '// Skip the update if the values are the same',
  '// The rest of the file is generated from the schema',
  '// Same as before, but for touch screens',
  '// Load the remaining items...',
  '// Existing users skip the tour',
  '// El resto de la división decide el color',
  '<p>Loading...</p>',
  'Saving your changes...',
  'Prices stay the same.',
  "const status = 'Sin cambios';",
  "placeholder: 'Rest of the code',",
  'See https://example.com/rest-of-the-code',
];

describe('the elision guard', () => {
  it.each(STAND_INS)('refuses %j, even among much new code', (line) => {
    expect(writing(`${rows('next')}${line}\n`)).toThrow(line.trim().normalize('NFC'));
  });

  it.each(DOUBTFUL)('refuses %j only where the lost code is not replaced', (line) => {
    expect(writing(`old(0);\n${line}\n`)).toThrow('would delete 39 lines');
    expect(writing(`${rows('next')}${line}\n`)).not.toThrow();
  });

  it.each(HONEST)('passes %j, even when most of the file goes', (line) => {
    expect(writing(`old(0);\n${line}\n`)).not.toThrow();
  });

  it('passes a stand-in that removes nothing, or that was there before', () => {
    expect(writing(`${rows('old')}// ... rest of the code`)).not.toThrow();
    expect(writing('// ...\n', `// ...\r\n${rows('old')}`)).not.toThrow();
  });

  it('counts repeated lines, both those lost and the stand-ins', () => {
    expect(writing('<Star />\n{/* ... */}', '<Star />\n'.repeat(9))).toThrow('would delete 8 lines');
    expect(writing('// ...\n// ...\n', `// ...\n${rows('old')}`)).toThrow('would delete 40 lines');
  });
});
