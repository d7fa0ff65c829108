export interface Statement {
  text: string;
  /** Where it begins in the whole text. */
  offset: number;
}

const TOKEN = new RegExp(
  [
    /(?<blank>\s+|--.*)/,
    /(?<comment>\/\*)/,
    /e'(?:[^'\\]+|\\[\s\S]|'')*'?/,
    /'[^']*'?|"[^"]*"?/,
    /(?<tag>\$(?:[\p{L}_][\p{L}\d_]*)?\$)[\s\S]*?(?:\k<tag>|$)/u,
    /begin\s+atomic\b[\s\S]*?(?:;\s*end\b|$)/,
    /[\p{L}\d_][\p{L}\d_$]*|[\s\S]/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'iuy',
);

/** Splits SQL at the semicolons that end statements. Comments between statements are left out. */
export function statementsIn(sql: string): Statement[] {
  const statements: Statement[] = [];
  const tokens = new RegExp(TOKEN);
  let offset: number | undefined;
  let depth = 0;
  for (let token = tokens.exec(sql); token; token = tokens.exec(sql)) {
    const { 0: text, index, groups } = token;
    if (groups?.comment) tokens.lastIndex = endOfComment(sql, index);
    else if (text === ';' && depth <= 0) {
      if (offset !== undefined) statements.push({ text: sql.slice(offset, index), offset });
      offset = undefined;
    } else if (!groups?.blank) {
      offset ??= index;
      depth += text === '(' ? 1 : text === ')' ? -1 : 0;
    }
  }
  return offset === undefined ? statements : [...statements, { text: sql.slice(offset), offset }];
}

/** PostgreSQL's block comments nest. */
function endOfComment(sql: string, start: number): number {
  const marks = Object.assign(/\/\*|\*\//g, { lastIndex: start });
  for (let depth = 0, mark = marks.exec(sql); mark; mark = marks.exec(sql)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return sql.length;
}
