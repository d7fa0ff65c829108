import { SourceMap, type SourceMapPayload } from 'node:module';

const MARK = '//# sourceMappingURL=';

interface Place {
  source: string;
  line: number;
}

/** The address of a script's source map, which may be a `data:` URL. */
export function mapAddressIn(code: string): string | undefined {
  const start = code.lastIndexOf(MARK);
  return start < 0 ? undefined : /^\S*/.exec(code.slice(start + MARK.length))?.[0];
}

export function withoutMap(code: string): string {
  const start = code.lastIndexOf(MARK);
  return start < 0 ? code : code.slice(0, start);
}

export function inlineMapIn(code: string): string | undefined {
  const address = mapAddressIn(code);
  return address?.startsWith('data:')
    ? Buffer.from(address.slice(address.indexOf(',') + 1), 'base64').toString()
    : undefined;
}

/** Gives where a place in served code came from. Lines and columns count from 1. A map that is no good knows no places. */
export function placesIn(map: string | undefined): (line: number, column: number) => Place | undefined {
  try {
    const sourceMap = new SourceMap(JSON.parse(map ?? '') as SourceMapPayload);
    return (line, column) => {
      const entry = sourceMap.findEntry(line - 1, column - 1);
      const isMapped = 'originalLine' in entry && entry.generatedLine === line - 1 && entry.originalSource;
      return isMapped ? { source: String(entry.originalSource), line: entry.originalLine + 1 } : undefined;
    };
  } catch {
    return () => undefined;
  }
}
