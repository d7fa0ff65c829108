// Fills the reference's tables from the source. With --check it writes nothing, and fails if a table is stale.
// A page asks for a table with a line such as `<!-- table: options HandlerOptions -->`.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from './packages.mjs';
import { TABLES } from './reference/tables.mjs';

const { check, folder } = parseArgs({
  options: { check: { type: 'boolean' }, folder: { type: 'string', default: join(ROOT, 'docs', 'reference') } },
}).values;
// Every comment is a request, so a mistyped one is an error and never leaves a table stale.
const MARKED_TABLE = /^(<!--(?: table: )?(.+?) ?-->\n)(?:\n(?:\|.*\n)+)?/gm;

function markdownOf([headings, ...rows]) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`;
  return `\n${line(headings)}|${'---|'.repeat(headings.length)}\n${rows.map(line).join('')}`;
}

async function filled(page) {
  const tables = new Map();
  for (const [, , request] of page.matchAll(MARKED_TABLE)) {
    const [kind, ...names] = request.split(' ');
    if (!Object.hasOwn(TABLES, kind)) throw new Error(`Use one of ${Object.keys(TABLES).join(', ')} for "${request}".`);
    tables.set(request, markdownOf(await TABLES[kind](...names)));
  }
  return page.replace(MARKED_TABLE, (_, marker, request) => marker + tables.get(request));
}

for (const name of readdirSync(folder)) {
  const page = readFileSync(join(folder, name), 'utf8');
  const current = await filled(page);
  if (current === page) continue;
  if (check) {
    console.error(`A table in ${name} does not match the source. Run: npm run docs`);
    process.exitCode = 1;
  } else writeFileSync(join(folder, name), current);
}
