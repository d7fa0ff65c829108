import { stripVTControlCharacters } from 'node:util';
import { head, omissionNote, tail } from './clip.js';

/** Keeps the start and end of a process's output in bounded memory, however much it prints. */
export class OutputBuffer {
  private readonly limits: { head: number; tail: number };
  private start = '';
  private end = '';
  private total = 0;

  constructor(limits: { head: number; tail: number }) {
    this.limits = limits;
  }

  push(text: string): void {
    const first = this.total === this.start.length ? head(text, this.limits.head - this.start.length) : '';
    this.total += text.length;
    this.start += first;
    this.end += text.slice(first.length);
    // Trimming at twice the limit keeps the copying linear.
    if (this.end.length > this.limits.tail * 2) this.end = tail(this.end, this.limits.tail);
  }

  toString(): string {
    const end = tail(this.end, this.limits.tail);
    const omitted = this.total - this.start.length - end.length;
    // A chunk may have ended in the middle of an emoji.
    return stripVTControlCharacters(this.start + (omitted > 0 ? omissionNote(omitted) : '') + end).toWellFormed();
  }

  lastLines(count: number): string {
    return this.toString().trimEnd().split('\n').slice(-count).join('\n');
  }
}
