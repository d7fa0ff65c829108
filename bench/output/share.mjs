// Sorts the code that a model wrote for an app into the parts that every app has, by names and syntax alone.
import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from '@babel/parser';

export const RULE = `The output is each file that the web template and the server layer lack or have otherwise, but for saved flows,
manifests and build output. Of a changed file in src/kit or src/backend, only the new lines count. White space never counts.
A part is known by its names, such as button, btn, modal, nav or useLocalStorage, so one that is named otherwise is missed. It has:
- its definitions: a top-level declaration or a CSS rule with such a name, and each new line of its kit file;
- its uses, the kit's too: the tags of its elements, less their event handlers and children; all of a <nav>; the top-level
  constants that those tags name; its imports; and the innermost statement around a word such as localStorage or useStored.`;

/** The first that matches wins. `name` is tried on a name in lower case, with no `_` or `-`. */
const RULES = {
  'Sign-in': {
    name: /^(?:use)?(?:sign(?:in|up)|login|register|auth(?!or)|session$|require(?:auth|user)|protectedroute)/,
    word: /^(?:useSession|useAuth|sign(?:In|Up|Out))$/,
  },
  Dialogs: { name: /(?:dialog|modal|sheet|drawer)$|^(?:use)?confirm/, word: /^(?:showModal|confirm)$/ },
  Buttons: { name: /(?:button|btn)(?:s|props|class(?:es)?|styles?|variants?)?$|^(?:variants|sizes)$/ },
  Navigation: { name: /^nav|(?:nav|navigation|shell|layout|sidebar|(?:tab|top)bar)$|^(?:app|site)header$/ },
  Storage: {
    name: /^use(?:stored|local|persist)|storage$/,
    word: /^(?:(?:local|session)Storage|use(?:Stored|LocalStorage|Persist)\w*)$/,
  },
  Fields: { name: /(?:field|input|select|textarea)s?(?:props|class(?:es)?)?$|^label$/ },
};
const KINDS = Object.keys(RULES);
/** Those of the target. Which fields a form has is the app's own matter. */
export const PARTS = KINDS.filter((kind) => kind !== 'Fields');

const TEMPLATES = fileURLToPath(new URL('../../packages/core/templates', import.meta.url));
const NOT_OUTPUT = /(?:^|\/)(?:node_modules|dist|\.git|flows|package(?:-lock)?\.json|tsconfig\.json|vite\.config\.ts)$/;
const WRITTEN = /\.(?:[jt]sx?|css|html|sql|md|json|svg)$/;
const SUPPLIED = /^src\/(?:kit|backend)\//;

const sizeOf = (text) => text.replace(/\s/g, '').length;
const partNamed = (name = '') =>
  name === 'Header'
    ? 'Navigation'
    : KINDS.find((part) => RULES[part].name.test(name.toLowerCase().replace(/[_-]/g, '')));

/** As `[path, text]`. */
export function filesIn(root, folder = root) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (NOT_OUTPUT.test(path)) return [];
    if (entry.isDirectory()) return filesIn(root, path);
    return WRITTEN.test(path) ? [[relative(root, path), readFileSync(path, 'utf8')]] : [];
  });
}

/** Each node from `node` down, with those above it, the nearest first. */
function* walk(node, above = []) {
  yield [node, above];
  for (const [key, value] of Object.entries(node))
    for (const child of key.endsWith('omments') ? [] : [value].flat())
      if (child?.type) yield* walk(child, [node, ...above]);
}

function nameOf(statement) {
  const declared = statement.declaration ?? statement;
  return (declared.id ?? declared.declarations?.[0].id)?.name;
}

/** The part that each character of a script belongs to, if any. Later marks go over earlier ones. */
function marksOf(path, text) {
  const { program } = parse(text, {
    sourceType: 'module',
    plugins: ['typescript', ...(/x$/.test(path) ? ['jsx'] : [])],
  });
  const marks = new Array(text.length);
  const mark = ({ start, end }, part, isDefinition = false) => marks.fill(part && { part, isDefinition }, start, end);
  const constants = program.body.filter((each) => (each.declaration ?? each).type === 'VariableDeclaration');

  for (const [node, above] of walk(program)) {
    if (node.type === 'Identifier') {
      const part = KINDS.find((each) => RULES[each].word?.test(node.name));
      const around = above.find(({ type }) => /Statement$|Declaration$|^JSXAttribute$/.test(type));
      if (part && around) mark(around.type === 'ImportDeclaration' ? above[0] : around, part);
    }
    if (node.type !== 'JSXElement') continue;
    const { openingElement: tag, closingElement } = node;
    const role = tag.attributes.find(({ name }) => name?.name === 'role')?.value?.value;
    const part = partNamed(tag.name.name ?? tag.name.object?.name) ?? partNamed(role);
    if (!part) continue;
    const handlers = tag.attributes.filter(({ name }) => /^on[A-Z]/.test(name?.name));
    const spans = tag.name.name === 'nav' ? [node] : [tag, closingElement].filter(Boolean);
    for (const span of spans) mark(span, part);
    for (const handler of handlers) mark(handler, undefined);
    const named = [...walk(spans[0])]
      .filter(([{ type }, over]) => type === 'Identifier' && !over.some((each) => handlers.includes(each)))
      .map(([{ name }]) => name);
    for (const constant of constants) if (named.includes(nameOf(constant))) mark(constant, part);
  }
  for (const statement of program.body) {
    const imported = statement.specifiers?.map(({ local }) => partNamed(local?.name)) ?? [];
    if (imported.length > 0 && imported.every(Boolean)) mark(statement, imported[0]);
    if (partNamed(nameOf(statement))) mark(statement, partNamed(nameOf(statement)), true);
  }
  return marks;
}

/** In characters: all the `output`, that of each of the `parts`, how much of those is `definitions`, and that of `fields`. */
export function measure(files) {
  const supplied = new Map(['web', 'backend'].flatMap((name) => filesIn(join(TEMPLATES, name))));
  const sizes = { output: 0, definitions: 0, fields: 0, parts: Object.fromEntries(PARTS.map((part) => [part, 0])) };
  const add = (text, { part, isDefinition } = {}) => {
    if (part === 'Fields') sizes.fields += sizeOf(text);
    if (!PARTS.includes(part)) return;
    sizes.parts[part] += sizeOf(text);
    if (isDefinition) sizes.definitions += sizeOf(text);
  };
  for (const [path, text] of files) {
    if (!WRITTEN.test(path) || path.split('/').some((name) => NOT_OUTPUT.test(name))) continue;
    const original = supplied.get(path);
    // add_backend writes these two to suit the project.
    if (text === original || ['README.md', 'src/backend/controls.tsx'].includes(path)) continue;
    if (original && SUPPLIED.test(path)) {
      const added = text.split('\n').filter((line) => !original.includes(line));
      sizes.output += sizeOf(added.join(''));
      add(added.join(''), { part: partNamed(/([^/]+)\.\w+$/.exec(path)[1]), isDefinition: true });
      continue;
    }
    sizes.output += sizeOf(text);
    if (/^src\/.*\.[jt]sx?$/.test(path)) marksOf(path, text).forEach((mark, at) => void add(text[at], mark));
    if (path.endsWith('.css'))
      for (const [rule, name] of text.matchAll(/(?:\.|@utility )([a-z][\w-]*)[^{};]*\{[^{}]*\}/g))
        add(rule, { part: name.split('-').map(partNamed).find(Boolean), isDefinition: true });
  }
  return sizes;
}
