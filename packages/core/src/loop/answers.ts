import { untilAborted } from '../async/abort.js';
import { Wakeup } from '../async/wakeup.js';
import type { EngineJournal } from '../log/journal.js';
import { type Answer, answerSchema, assertOpen, expiryTimers, isWaiting } from '../log/waits.js';
import { checkInput } from '../protocol/errors.js';

/** Takes the answers of a loop that stands alone. An orchestrator's come through the project's log instead. */
export class Answers {
  private readonly journal: EngineJournal;
  private readonly wakeup = new Wakeup();

  constructor(journal: EngineJournal) {
    this.journal = journal;
  }

  async give(options: Answer): Promise<void> {
    checkInput('answer()', answerSchema, options);
    const answered = { type: 'question_answered', questionId: options.questionId, answer: options.answer } as const;
    assertOpen(this.journal.state.run, answered);
    await this.journal.record(answered);
    this.wakeup.notify();
  }

  /** Resolves once no question is open. */
  async allGiven(signal: AbortSignal): Promise<void> {
    const { state, record } = this.journal;
    while (isWaiting(state.run)) {
      const cancel = expiryTimers(state.run, (expiry) => void record(expiry).then(() => this.wakeup.notify()));
      await untilAborted(this.wakeup.next(), signal).finally(cancel);
    }
  }
}
