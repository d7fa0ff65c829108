import { init, parse } from 'es-module-lexer';
import { localUrl } from '../../../checks/fetch-text.js';

export interface Link {
  url: string;
  /** The exports that the statement asks for. */
  names: string[];
  /** Set for `export * from`. */
  passesAllOn: boolean;
  /** Where the statement starts in the served code. */
  offset: number;
}

export interface ModuleLinks {
  links: Link[];
  /** Absent if the module passes on exports that cannot be seen from here. */
  exports?: Set<string>;
}

/** What a served module imports from its own origin, and what it exports. */
export async function linksOf(code: string, moduleUrl: string): Promise<ModuleLinks> {
  await init();
  const [imports, exports] = parse(code);
  const links: Link[] = [];
  let isComplete = true;
  const passedOn = new Map<number, string[]>();
  for (const item of exports) {
    if (item.type === 'reexport' && item.importName)
      passedOn.set(item.importIndex, [...(passedOn.get(item.importIndex) ?? []), item.importName]);
  }
  for (const [index, item] of imports.entries()) {
    const passesAllOn = item.type === 'reexport-star';
    const isLiteral = item.type !== 'dynamic' || !item.glob;
    const url = isLiteral && /^\.{0,2}\//.test(item.specifier ?? '') && localUrl(item.specifier ?? '', moduleUrl);
    if (!url) {
      isComplete &&= !passesAllOn;
      continue;
    }
    const names = item.type === 'static' ? namesIn(code.slice(item.importStart, item.start)) : [];
    links.push({
      url,
      names: [...new Set([...names, ...(passedOn.get(index) ?? [])])],
      passesAllOn,
      offset: item.importStart,
    });
  }
  const names = exports.flatMap((item) => (item.type === 'reexport-all' ? [] : item.name));
  return { links, ...(isComplete && { exports: new Set(names) }) };
}

/** From the start of a statement, such as `import App, { a, b as c } from "`. */
function namesIn(start: string): string[] {
  const clause = start.replace(/\/\*[\s\S]*?(?:\*\/|$)|\/\/.*/g, ' ');
  if (!clause.startsWith('import')) return [];
  const named = /\{([^}]*)/.exec(clause)?.[1]?.split(',') ?? [];
  const hasDefault = /^import\s+[^\s{*"']+\s*(?:,|from\b)/.test(clause);
  return [...(hasDefault ? ['default'] : []), ...named.flatMap((item) => /^[^\s"']+/.exec(item.trim())?.[0] ?? [])];
}
