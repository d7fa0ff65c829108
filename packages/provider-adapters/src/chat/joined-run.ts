import { BuildloopError, type Entry, type EventOf, type Orchestrator, type RunHandle } from '@buildloop/core';
import { Waits } from './waits.js';

/** The segment of a run that one response shows. */
export interface Segment {
  run: RunHandle;
  /** Absent when the response adds to the message that the page has. */
  messageId?: string;
  /** The page is sent what comes after this entry. */
  after: number;
  /** The log had got this far before the response, so a wait before that is over. */
  head: number;
}

/** A run in progress, read as far as the log goes. Its handle is the caller's to detach. */
export class JoinedRun {
  readonly run: RunHandle;
  readonly waits: Waits = new Waits();
  private readonly builder: Orchestrator;
  private readonly projectId: string;
  private readonly entries: Entry[] = [];

  constructor(builder: Orchestrator, projectId: string, run: RunHandle) {
    this.builder = builder;
    this.projectId = projectId;
    this.run = run;
  }

  /** The prompt, or the latest answer: what the user's last message must have been. */
  get lastWords(): string | undefined {
    return this.lastAnswer?.answer ?? this.entries.find((entry) => entry.type === 'run_started')?.prompt;
  }

  /** The entry that started the run or waits behind it, if its idempotency key begins so. */
  opening(keyPrefix: string): EventOf<'run_started' | 'message_queued'> | undefined {
    const dropped = this.entries.flatMap((entry) => (entry.type === 'message_dropped' ? entry.messageId : []));
    return this.entries
      .filter((entry) => entry.type === 'run_started' || entry.type === 'message_queued')
      .filter((entry) => entry.type === 'run_started' || !dropped.includes(entry.messageId))
      .findLast(({ idempotencyKey }) => idempotencyKey?.startsWith(keyPrefix));
  }

  private get lastAnswer(): Extract<Entry, { type: 'question_answered' }> | undefined {
    return this.entries.findLast((entry) => entry.type === 'question_answered');
  }

  private get head(): number {
    return this.entries.at(-1)?.seq ?? 0;
  }

  async catchUp(): Promise<void> {
    const until = (await this.builder.projects.get(this.projectId))?.seq ?? 0;
    for await (const event of this.run) {
      if (!('seq' in event)) continue;
      if (event.seq > this.head) {
        this.entries.push(event);
        this.waits.add(event);
      }
      if (event.seq >= until) return;
    }
  }

  /** The latest assistant message, from its start. An answer is a user's message, so each begins a new one. */
  latestMessage(): Segment {
    const { run, head, lastAnswer } = this;
    if (!lastAnswer) return { run, head, messageId: run.id, after: 0 };
    return { run, head, messageId: `${run.id}-${lastAnswer.seq}`, after: lastAnswer.seq - 1 };
  }

  /** What follows the wait for these approvals, which is where the page's message broke off. */
  afterApprovals(approvalIds: string[]): Segment {
    const { run, head, entries } = this;
    const asked = entries.findLast(
      (entry) => entry.type === 'approval_requested' && approvalIds.includes(entry.approvalId),
    );
    if (!asked) throw approvalOver();
    const parked = entries.find(({ type, seq }) => type === 'run_parked' && seq > asked.seq);
    return { run, head, after: Math.max((parked ?? asked).seq, this.lastAnswer?.seq ?? 0) };
  }
}

export function approvalOver(): BuildloopError {
  return new BuildloopError('approval_closed', 'The run that asked for that approval has ended.');
}
