/**
 * Joins the neighbouring deltas that one read from the network has brought, since each costs every reader the same
 * whatever its size. None waits for I/O, so a busy process sends fewer and larger ones, and an idle one sends each at once.
 */
export class DeltaJoiner {
  private waiting?: { stream: object; text: string; send(text: string): void };

  add(stream: object, text: string, send: (text: string) => void): void {
    if (this.waiting?.stream === stream) {
      this.waiting.text += text;
      return;
    }
    this.flush();
    this.waiting = { stream, text, send };
    process.nextTick(() => this.flush());
  }

  flush(): void {
    const { waiting } = this;
    this.waiting = undefined;
    waiting?.send(waiting.text);
  }
}
