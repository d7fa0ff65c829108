// Changes the words that an element shows, where they are written out in its JSX.
import type { Node } from '@babel/types';
import type { SourceLocation } from '../protocol/selection.js';

type Literal = Extract<Node, { type: 'JSXText' | 'StringLiteral' }>;
type Element = Extract<Node, { type: 'JSXElement' }>;

/** A component may get the same string in one of these, and does not show it. */
const UNSHOWN_PROPS = /^(?:key|id|value|type|className|href|to|variant|aria-.*|data-.*)$/;
/** A parse holds up the process, for about a tenth of a second at this size. */
export const MAX_EDITED_BYTES = 500_000;

const collapsed = (text: string): string => text.replace(/[ \t\r\n]+/g, ' ').replace(/^ | $/g, '');

/** The source with one literal changed, or nothing unless the element at that place has exactly one that says `from`. */
export async function withTextChanged(
  source: string,
  { path, line, column }: SourceLocation,
  { from, to }: { from: string; to: string },
): Promise<string | undefined> {
  const onLine = (await elementsIn(source, path)).filter(({ loc }) => loc?.start.line === line);
  const exact = onLine.filter(({ loc }) => loc?.start.column === Number(column) - 1);
  const [found, other] = (exact.length > 0 ? exact : onLine)
    .flatMap(literalsOf)
    .filter(({ literal }) => collapsed(literal.value) === collapsed(from));
  if (!found || other) return undefined;
  const { start, end } = found.literal as { start: number; end: number };
  return source.slice(0, start) + rewritten(source.slice(start, end), found, collapsed(to)) + source.slice(end);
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

interface Candidate {
  literal: Literal;
  /** JSX has no backslash escapes there. */
  isAttribute?: boolean;
}

function literalsOf({ children, openingElement: { name, attributes } }: Element): Candidate[] {
  const isComponent = name.type !== 'JSXIdentifier' || !/^[a-z]/.test(name.name);
  const props = attributes.flatMap((prop) =>
    isComponent && prop.type === 'JSXAttribute' && !UNSHOWN_PROPS.test(`${prop.name.name}`) ? (prop.value ?? []) : [],
  );
  return [
    ...children.flatMap(resultsOf).map((literal) => ({ literal })),
    ...props.flatMap((prop) => resultsOf(prop).map((literal) => ({ literal, isAttribute: literal === prop }))),
  ];
}

/** The literals that an expression can come to, as both sides of `isOpen ? 'Close' : 'Open'`. */
function resultsOf(node: Node): Literal[] {
  switch (node.type) {
    case 'JSXText':
    case 'StringLiteral':
      return [node];
    case 'JSXExpressionContainer':
      return resultsOf(node.expression);
    case 'ConditionalExpression':
      return [node.consequent, node.alternate].flatMap(resultsOf);
    case 'LogicalExpression':
      return resultsOf(node.right);
    default:
      return [];
  }
}

/** Whatever the text holds, it stays text. The space around the old words stays too. */
function rewritten(written: string, { literal, isAttribute }: Candidate, text: string): string {
  const around = (old: string, words: string): string =>
    old.slice(0, old.search(/[^ \t\r\n]/)) + words + old.slice(old.search(/[^ \t\r\n][ \t\r\n]*$/) + 1);
  const isPlain = !/[{}<>"\\\p{Cc}\p{Cs}\p{Zl}\p{Zp}]|&\S/u.test(text);
  if (literal.type === 'JSXText') return around(written, isPlain ? text : `{${JSON.stringify(text)}}`);
  const string = JSON.stringify(around(literal.value, text));
  if (isAttribute) return isPlain && !string.includes('\\') ? string : `{${string}}`;
  return written.startsWith("'") && !/['\\]/.test(string) ? `'${string.slice(1, -1)}'` : string;
}
