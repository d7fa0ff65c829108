import { stripVTControlCharacters, styleText } from 'node:util';

type Style = Parameters<typeof styleText>[0];

/** Writes to the terminal. Text from a model or an app is untrusted, so control characters are dropped. */
export class Screen {
  private readonly out: NodeJS.WriteStream;
  private midLine = false;
  private showsStatus = false;
  private lastStatus = '';

  constructor(out: NodeJS.WriteStream) {
    this.out = out;
  }

  /** Text that goes on from where the last ended. */
  stream(text: string, style?: Style): void {
    const plain = printable(text);
    if (!plain) return;
    this.clearStatus();
    this.out.write(style && this.out.isTTY && this.out.hasColors() ? styleText(style, plain) : plain);
    this.midLine = !plain.endsWith('\n');
  }

  line(text = '', style?: Style): void {
    this.endLine();
    this.stream(`${text}\n`, style);
  }

  /** A line that the next output replaces. Without a terminal, it is printed only if `worthKeeping`. */
  status(text: string, worthKeeping = false): void {
    if (this.out.isTTY) {
      this.endLine();
      this.stream(text.replaceAll('\n', ' ').slice(0, (this.out.columns || 80) - 1), 'dim');
      this.midLine = false;
      this.showsStatus = true;
    } else if (worthKeeping && text !== this.lastStatus) {
      this.line(text);
    }
    this.lastStatus = text;
  }

  private endLine(): void {
    if (this.midLine) this.stream('\n');
  }

  private clearStatus(): void {
    if (!this.showsStatus) return;
    this.out.cursorTo(0);
    this.out.clearLine(0);
    this.showsStatus = false;
  }
}

function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/(?![\n\t])\p{Cc}/gu, '');
}
