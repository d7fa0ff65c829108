/** A shorter value would mask ordinary words and numbers. */
const MIN_MASKED_CHARS = 8;
/** A pattern cannot hold a long value whole, so it finds only this much of each, and the rest is compared. */
const OPENING_CHARS = 64;
export const MASK: RegExp = /\[secret:[\w:]+\]/g;
/** The first and last lines of a PEM key are the same in all, and code has reason to name them. */
const PEM_ARMOUR = /^-----(?:BEGIN|END) [A-Z\d ]+-----$/;

export interface Masked {
  mask: string;
  name: string;
  value: string;
}

/** A project's secrets, and how to keep them out of text. */
export class Secrets {
  readonly env: Record<string, string>;
  /** By each value as it is, and as JSON, a URL and base64 spell it. Each has its own, so that it can be undone. */
  private readonly masks = new Map<string, string>();
  private readonly values = new Map<string, string>();
  private readonly longestFirst: string[];
  private readonly openings?: RegExp;

  constructor(env: Record<string, string> = {}) {
    this.env = env;
    for (const [name, value] of Object.entries(env)) {
      if (value.length < MIN_MASKED_CHARS) continue;
      this.add(name, value);
      this.add(`${name}:json`, JSON.stringify(value).slice(1, -1));
      this.add(`${name}:url`, encodeURIComponent(value.toWellFormed()));
      this.add(`${name}:base64`, Buffer.from(value).toString('base64'));
      // A key of several lines is shown a line at a time.
      for (const [index, line] of value.split(/\r?\n/).entries())
        if (line.length >= MIN_MASKED_CHARS && !PEM_ARMOUR.test(line)) this.add(`${name}:line${index + 1}`, line);
    }
    this.longestFirst = [...this.masks.keys()].sort((a, b) => b.length - a.length);
    const alternatives = this.longestFirst.map((form) =>
      form.slice(0, OPENING_CHARS).replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'),
    );
    if (alternatives.length > 0) this.openings = new RegExp(alternatives.join('|'), 'g');
  }

  get masksAnything(): boolean {
    return this.openings !== undefined;
  }

  mask(text: string): string {
    let masked = '';
    let from = 0;
    for (const { index, form } of this.formsIn(text)) {
      masked += text.slice(from, index) + this.masks.get(form);
      from = index + form.length;
    }
    return masked + text.slice(from);
  }

  /** The name of the first secret whose value is in a text, in any of its forms, and is not in `known`. */
  nameIn(text: string, known = ''): string | undefined {
    for (const { form } of this.formsIn(text))
      if (!known.includes(form)) return this.masks.get(form)?.slice(0, -1).split(':')[1];
    return undefined;
  }

  /** Puts values back in place of their masks. */
  unmask(text: string): string {
    return text.replace(MASK, (mask) => this.values.get(mask) ?? mask);
  }

  /** The masks in a text that stand for a value. */
  masksIn(text: string): Masked[] {
    return [...new Set(text.match(MASK))].flatMap((mask) => {
      const value = this.values.get(mask);
      return value === undefined ? [] : { mask, name: mask.slice(0, -1).split(':')[1] as string, value };
    });
  }

  /** Masks text that comes in pieces. It holds back an ending that may be the start of a secret, until `end`. */
  stream(send: (text: string) => void): { push(text: string): void; end(): void } {
    let held = '';
    const release = (length: number): void => {
      if (length > 0) send(this.mask(held.slice(0, length)));
      held = held.slice(length);
    };
    return {
      push: (text) => {
        held += text;
        release(this.safeLength(held));
      },
      end: () => release(held.length),
    };
  }

  private add(label: string, form: string): void {
    this.values.set(`[secret:${label}]`, form);
    if (!this.masks.has(form)) this.masks.set(form, `[secret:${label}]`);
  }

  /** From the left, without overlaps, and the longest where several start together. */
  private *formsIn(text: string): Generator<{ index: number; form: string }> {
    const { openings } = this;
    for (let from = 0; openings; ) {
      openings.lastIndex = from;
      const index = openings.exec(text)?.index;
      if (index === undefined) return;
      const form = this.longestFirst.find((candidate) => text.startsWith(candidate, index));
      if (form) yield { index, form };
      from = index + (form?.length ?? 1);
    }
  }

  private safeLength(text: string): number {
    let safe = text.length;
    for (const form of this.masks.keys()) {
      let at = text.indexOf(form.charAt(0), text.length - form.length + 1);
      while (at >= 0 && !form.startsWith(text.slice(at))) at = text.indexOf(form.charAt(0), at + 1);
      if (at >= 0) safe = Math.min(safe, at);
    }
    // The cut must not fall inside a whole one either.
    for (const { index, form } of this.formsIn(text)) {
      if (index < safe && safe < index + form.length) return index;
    }
    return safe;
  }
}
