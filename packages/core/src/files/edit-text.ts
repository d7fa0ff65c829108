// Changes the words that an element shows, where they are written out in its JSX.
import type { Node } from '@babel/types';
import type { SourceLocation } from '../protocol/selection.js';

type Literal = Extract<Node, { type: 'JSXText' | 'StringLiteral' }>;
type Element = Extract<Node, { type: 'JSXElement' }>;

/** What a component of a library or of the kit is taken to show. */
const SHOWN_PROPS = ['children', 'title', 'label', 'brand', 'hint', 'question'];
/** A parse holds up the process. No component that a person or a model writes is near this size. */
export const MAX_EDITED_BYTES = 500_000;

const collapsed = (text: string): string => text.replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '');

/** Either the changed source, or the props of the component around the element from which the text may come. */
type Search = { changed: string } | { props: string[] };

/** Changes a literal, if the element at that place has exactly one that says `from` among `props`. */
export async function withTextChanged(
  source: string,
  { path, line, column }: SourceLocation,
  { from, to, props }: { from: string; to: string; props?: string[] },
): Promise<Search> {
  const onLine = (await elementsIn(source, path)).filter(({ loc }) => loc?.start.line === line);
  const exact = onLine.filter(({ loc }) => loc?.start.column === Number(column) - 1);
  const elements = exact.length > 0 ? exact : onLine;
  const shownBy = (element: Element): string[] => props ?? (isComponent(element) ? SHOWN_PROPS : ['children']);
  const values = elements.flatMap((element) => valuesOf(element, shownBy(element)));
  const [found, other] = values.filter(
    (value): value is Value<Literal> => isLiteral(value.node) && collapsed(value.node.value) === collapsed(from),
  );
  if (other) return { props: [] };
  if (!found)
    return {
      props: [...values.flatMap(({ node }) => propNameOf(node) ?? []), ...elements.filter(hasSpread).flatMap(shownBy)],
    };
  const { start, end } = found.node as { start: number; end: number };
  return {
    changed: source.slice(0, start) + rewritten(source.slice(start, end), found, collapsed(to)) + source.slice(end),
  };
}

/** A file that does not parse has none. */
async function elementsIn(source: string, path: string): Promise<Element[]> {
  const { parse } = await import('@babel/parser');
  const elements: Element[] = [];
  let pending: unknown[];
  try {
    pending = [
      parse(source, { sourceType: 'module', plugins: path.endsWith('.tsx') ? ['jsx', 'typescript'] : ['jsx'] }),
    ];
  } catch {
    return elements;
  }
  for (const node of pending as Node[]) {
    if (node.type === 'JSXElement') elements.push(node);
    for (const child of Object.values(node).flat()) if (child?.type) pending.push(child);
  }
  return elements;
}

interface Value<Kind = Node> {
  node: Kind;
  /** JSX has no backslash escapes there. */
  isAttribute?: boolean;
}

const isLiteral = (node: Node): node is Literal => node.type === 'JSXText' || node.type === 'StringLiteral';
const isComponent = ({ openingElement: { name } }: Element): boolean =>
  name.type !== 'JSXIdentifier' || !/^[a-z]/.test(name.name);
const hasSpread = ({ openingElement }: Element): boolean =>
  openingElement.attributes.some(({ type }) => type === 'JSXSpreadAttribute');

/** Of `title` or `props.title`. */
function propNameOf(node: Node): string | undefined {
  const isOfProps =
    node.type === 'MemberExpression' && node.object.type === 'Identifier' && node.object.name === 'props';
  const name = isOfProps ? node.property : node;
  return name.type === 'Identifier' ? name.name : undefined;
}

function valuesOf({ children, openingElement: { attributes } }: Element, props: string[]): Value[] {
  const given = attributes.flatMap((prop) =>
    prop.type === 'JSXAttribute' && props.includes(`${prop.name.name}`) ? (prop.value ?? []) : [],
  );
  return [
    ...(props.includes('children') ? children : []).flatMap(resultsOf).map((node) => ({ node })),
    ...given.flatMap((value) => resultsOf(value).map((node) => ({ node, isAttribute: node === value }))),
  ];
}

/** What an expression can come to, as both sides of `isOpen ? 'Close' : 'Open'`. */
function resultsOf(node: Node): Node[] {
  switch (node.type) {
    case 'JSXExpressionContainer':
      return resultsOf(node.expression);
    case 'JSXFragment':
      return node.children.flatMap(resultsOf);
    case 'ConditionalExpression':
      return [node.consequent, node.alternate].flatMap(resultsOf);
    case 'LogicalExpression':
      return [node.left, node.right].flatMap(resultsOf);
    default:
      return [node];
  }
}

/** Whatever the text holds, it stays text. The space around the old words stays too. */
function rewritten(written: string, { node: literal, isAttribute }: Value<Literal>, text: string): string {
  const around = (old: string, words: string): string =>
    old.slice(0, old.search(/[^ \t\r\n]/)) + words + old.slice(old.search(/[^ \t\r\n][ \t\r\n]*$/) + 1);
  const isPlain = !/[{}<>"\\\p{Cc}\p{Cs}\p{Zl}\p{Zp}]|&\S/u.test(text);
  if (literal.type === 'JSXText')
    return around(written, isPlain ? text.replaceAll('\u00a0', '&nbsp;') : `{${JSON.stringify(text)}}`);
  const string = JSON.stringify(around(literal.value, text));
  if (isAttribute) return isPlain && !string.includes('\\') ? string : `{${string}}`;
  return written.startsWith("'") && !/['\\]/.test(string) ? `'${string.slice(1, -1)}'` : string;
}
