import type { BuildEvent, EventOf } from '@buildloop/core';

/** What a run is waiting on a person for, folded from its events. */
export class Waits {
  readonly questions: Map<string, EventOf<'question'>> = new Map();
  readonly approvals: Map<string, EventOf<'approval_requested'>> = new Map();
  private isParked = false;

  /** A run that is parked with nothing open is only changing workers. */
  get isWaiting(): boolean {
    return this.isParked && this.questions.size + this.approvals.size > 0;
  }

  add(event: BuildEvent): void {
    switch (event.type) {
      case 'question':
        this.questions.set(event.questionId, event);
        break;
      case 'question_answered':
      case 'question_expired':
        this.questions.delete(event.questionId);
        break;
      case 'approval_requested':
        this.approvals.set(event.approvalId, event);
        break;
      case 'approval_decided':
      case 'approval_expired':
        this.approvals.delete(event.approvalId);
        break;
      case 'run_parked':
        this.isParked = true;
        break;
      case 'abort_requested':
        this.questions.clear();
        this.approvals.clear();
        break;
      case 'run_resumed':
      case 'run_finished':
        this.isParked = false;
        break;
    }
  }
}
