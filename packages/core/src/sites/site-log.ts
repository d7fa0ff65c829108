import { stripVTControlCharacters } from 'node:util';
import { Serial } from '../async/serial.js';
import type { ProjectLog } from '../log/project-log.js';
import { hasCode } from '../protocol/errors.js';
import { head } from '../text/clip.js';

const KEPT_LINES = 1_000;
const MAX_LINE_CHARS = 2_000;
/** A server that prints without end costs the store one write a second, of its first and last lines. */
const WRITE = { everyMs: 1_000, lines: 200 };

/** Takes what a release's server prints to the store, where any node can read it. */
export class SiteLog {
  private readonly log: ProjectLog;
  private readonly releaseId: string;
  private readonly onError: (error: unknown) => void;
  private readonly writes = new Serial();
  private waiting: { at: number; text: string }[] = [];
  private dropped = 0;
  private unfinished = '';
  private timer?: NodeJS.Timeout;

  constructor(log: ProjectLog, releaseId: string, onError: (error: unknown) => void) {
    this.log = log;
    this.releaseId = releaseId;
    this.onError = onError;
  }

  push(output: string): void {
    const lines = (this.unfinished + output).split('\n').map((line) => head(line, MAX_LINE_CHARS));
    this.unfinished = lines.pop() ?? '';
    const at = Date.now();
    const added = lines.map((line) => ({ at, text: stripVTControlCharacters(line).trimEnd() }));
    const all = [...this.waiting, ...added.filter(({ text }) => text)];
    // An error is as likely to come before a flood as after it.
    this.dropped += all.splice(WRITE.lines / 2, all.length - WRITE.lines).length;
    this.waiting = all;
    this.timer ??= setTimeout(() => this.flush(), WRITE.everyMs).unref();
  }

  /** It never rejects. Lines that the store does not take are lost. */
  flush(): Promise<void> {
    const { log, releaseId } = this;
    clearTimeout(this.timer);
    return this.writes.run(async () => {
      if (this.dropped > 0)
        this.waiting.splice(WRITE.lines / 2, 0, { at: Date.now(), text: `[${this.dropped} lines were dropped.]` });
      this.dropped = 0;
      const lines = this.waiting.splice(0).map((line) => ({ ...line, releaseId }));
      this.timer = undefined;
      if (lines.length === 0) return;
      await log.store
        .addToSiteLog(log.projectId, lines, { keep: KEPT_LINES })
        .catch((error: unknown) => hasCode(error, 'not_found') || this.onError(error));
    });
  }
}
