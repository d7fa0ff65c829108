/** The longest escape is `\uXXXX`. */
const ESCAPE_LENGTH = 6;

/**
 * Pulls a file's path and content out of a tool's JSON input as it arrives, reading each character once.
 * Streaming JSON libraries hand back the whole string so far at each delta, which costs quadratic time.
 * It only feeds the live view: the input that runs is parsed again, whole and strictly.
 */
export class FileStream {
  private readonly fields: { path: string; content: string };
  private readonly onChunk: (path: string, delta: string) => void;
  private depth = 0;
  private expectingKey = false;
  /** What the string being read is. Absent between strings. */
  private reading?: 'key' | 'path' | 'content' | 'other';
  /** The start of an escape that a delta cut in two. */
  private carry = '';
  private key = '';
  private partialPath = '';
  private path?: string;
  /** Content held until the path is known, or until the other half of a surrogate pair comes. */
  private unsent = '';
  private broken = false;

  constructor(fields: { path: string; content: string }, onChunk: (path: string, delta: string) => void) {
    this.fields = fields;
    this.onChunk = onChunk;
  }

  push(delta: string): void {
    const json = this.carry + delta;
    this.carry = '';
    for (let at = 0; at < json.length && !this.broken; ) {
      at = this.reading ? this.readString(json, at) : this.readStructure(json, at);
    }
    this.flush();
  }

  private readStructure(json: string, at: number): number {
    const char = json[at];
    if (char === '{' || char === '[') this.depth++;
    if (char === '}' || char === ']') this.depth--;
    if (this.depth === 1 && (char === '{' || char === ',' || char === ':')) this.expectingKey = char !== ':';
    if (char === '"') this.reading = this.roleOfString();
    if (this.reading === 'key') this.key = '';
    return at + 1;
  }

  private roleOfString(): 'key' | 'path' | 'content' | 'other' {
    if (this.depth !== 1) return 'other';
    if (this.expectingKey) return 'key';
    if (this.key === this.fields.path) return 'path';
    return this.key === this.fields.content ? 'content' : 'other';
  }

  private readString(json: string, from: number): number {
    let at = from;
    while (at < json.length && json[at] !== '"') {
      const width = json[at] !== '\\' ? 1 : json[at + 1] === 'u' ? ESCAPE_LENGTH : 2;
      if (at + width > json.length) break;
      at += width;
    }
    this.collect(json.slice(from, at));

    if (json[at] !== '"') {
      this.carry = json.slice(at);
      return json.length;
    }
    if (this.reading === 'path') this.path ??= this.partialPath.toWellFormed();
    this.reading = undefined;
    return at + 1;
  }

  private collect(escaped: string): void {
    if (this.reading === 'other') return;
    try {
      const text: string = JSON.parse(`"${escaped}"`);
      if (this.reading === 'key') this.key += text;
      else if (this.reading === 'path') this.partialPath += text;
      else this.unsent += text;
    } catch {
      this.broken = true;
    }
  }

  private flush(): void {
    if (this.path === undefined) return;
    const halfPair = this.reading === 'content' && /[\uD800-\uDBFF]/.test(this.unsent.slice(-1));
    const ready = halfPair ? this.unsent.slice(0, -1) : this.unsent;
    this.unsent = this.unsent.slice(ready.length);
    if (ready) this.onChunk(this.path, ready.toWellFormed());
  }
}
