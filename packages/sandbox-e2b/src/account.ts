import { BuildloopError } from '@buildloop/core';
import type * as E2b from 'e2b';
import type { Settings } from './options.js';

/** E2B's keys and tokens are longer than this, and its ids are shorter. */
const TOKEN = /\w{32,}/g;
const MAX_REASON_CHARS = 500;

/** The SDK, what each call to it must carry, and the meaning of its errors. */
export class Account {
  readonly sdk: typeof E2b;
  readonly connection: E2b.ConnectionOpts & { apiKey: string };

  private constructor(sdk: typeof E2b, connection: Account['connection']) {
    this.sdk = sdk;
    this.connection = connection;
  }

  static async open({
    apiKey = process.env.E2B_API_KEY?.trim(),
    domain,
    apiUrl,
    sandboxUrl,
  }: Settings): Promise<Account> {
    if (!apiKey)
      throw new BuildloopError('sandbox_unavailable', 'E2B needs an API key. Set E2B_API_KEY, or pass `apiKey`.');
    const sdk = await import('e2b').catch((cause: unknown) => {
      throw new BuildloopError('sandbox_unavailable', "Cannot load E2B's SDK. Run `npm install e2b`.", { cause });
    });
    // With E2B_DEBUG set, the SDK would only pretend to create and remove sandboxes.
    return new Account(sdk, { apiKey, domain, apiUrl, sandboxUrl, debug: false });
  }

  /** Runs calls to E2B, and gives their failure a message that says what to do. */
  async explaining<T>(action: string, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (error instanceof BuildloopError) throw error;
      const { advice, retryable } = this.adviceFor(error);
      // It has no `cause`, which loggers print and which could hold the key.
      throw new BuildloopError('sandbox_unavailable', `Cannot ${action} (${this.reasonOf(error)}). ${advice}`, {
        retryable,
      });
    }
  }

  /** The HTTP status that E2B answered with, where the SDK tells it. */
  statusOf(error: unknown): number | undefined {
    if (error instanceof this.sdk.AuthenticationError) return 401;
    if (error instanceof this.sdk.NotEnoughSpaceError) return 507;
    if (error instanceof this.sdk.BuildError) return Number(/^(\d{3}):/.exec(error.message)?.[1]) || undefined;
    return (error as { statusCode?: number }).statusCode;
  }

  /** Whether the team runs as many sandboxes as its plan allows. Only the words tell that from too many requests. */
  isFull(error: unknown): boolean {
    return this.statusOf(error) === 429 && /concurrent.*sandboxes/i.test(this.reasonOf(error));
  }

  /** Whether a sandbox has run for as long as the plan allows without a pause, and E2B has yet to pause it. */
  isOvertime(error: unknown): boolean {
    return this.statusOf(error) === 400 && /max instance length|maximum allowed uptime/i.test(this.reasonOf(error));
  }

  /** Whether E2B is in the middle of pausing, copying or removing a sandbox. */
  isChanging(error: unknown): boolean {
    return this.statusOf(error) === 409;
  }

  /** The error's own words, without the key or any token. */
  reasonOf(error: unknown): string {
    const { message = String(error), cause } = error as { message?: string; cause?: { code?: unknown } };
    return [message, ...(typeof cause?.code === 'string' ? [cause.code] : [])]
      .join(': ')
      .replaceAll(this.connection.apiKey, '[hidden]')
      .replace(TOKEN, '[hidden]')
      .slice(0, MAX_REASON_CHARS)
      .replace(/\.$/, '');
  }

  private adviceFor(error: unknown): { advice: string; retryable: boolean } {
    const status = this.statusOf(error);
    const lasting = (advice: string) => ({ advice, retryable: false });
    const passing = (advice: string) => ({ advice, retryable: true });
    if (status === undefined)
      return passing(
        'Check that E2B can be reached from this machine, and check `domain` and `apiUrl` if you set them.',
      );
    if (status === 401) return lasting('Check E2B_API_KEY, or the option `apiKey`.');
    if (this.isFull(error))
      return passing(
        'Your E2B plan allows no more running sandboxes, and this process has no idle sandbox that it can pause. Try again when a run has ended, or raise the limit.',
      );
    if (status === 429) return passing("Wait and try again, or raise your E2B plan's limit on requests.");
    if (status === 507) return lasting("The sandbox's disk is full. Delete files in it, or use a plan with more disk.");
    if (status >= 500 || this.isChanging(error)) return passing('E2B is busy or down. Try again in a moment.');
    return lasting("Check the options of e2bSandbox(), and your E2B team's plan.");
  }
}
