/** Real time that a test can also move forward, so that it need not wait for a deadline. */
export class Clock {
  #skipped = 0;
  #alarms = new Set();

  now() {
    return Date.now() + this.#skipped;
  }

  /** Gives a function that cancels it. */
  after(ms, action) {
    const alarm = { at: this.now() + ms, action };
    this.#alarms.add(alarm);
    this.#arm(alarm);
    return () => {
      clearTimeout(alarm.timer);
      this.#alarms.delete(alarm);
    };
  }

  /** Resolves once all that fell due has been done. */
  async skip(ms) {
    this.#skipped += ms;
    await Promise.all(
      [...this.#alarms].map((alarm) => (alarm.at <= this.now() ? this.#ring(alarm) : this.#arm(alarm))),
    );
  }

  #arm(alarm) {
    clearTimeout(alarm.timer);
    alarm.timer = setTimeout(() => this.#ring(alarm), alarm.at - this.now()).unref();
  }

  #ring(alarm) {
    clearTimeout(alarm.timer);
    this.#alarms.delete(alarm);
    return alarm.action();
  }
}
