import { setTimeout as sleep } from 'node:timers/promises';
import { sandboxIdFor } from '@buildloop/sandbox-kit';
import type { Sandbox } from 'e2b';
import type { Account } from './account.js';

/** A sandbox's life until the orchestrator gives it its idle time, which it does at once. */
export const FIRST_LIFE_MS = 120_000;
/** E2B itself waits out a pause before it resumes a sandbox, but not a removal, which is soon over. */
const RESUME = { attempts: 5, apartMs: 500 };

export interface SandboxSpec {
  /** The name of an E2B template. */
  template: string;
  projectId: string;
  isPrivate: boolean;
  keepPausedMs: number;
}

/** Gives nothing if E2B has no finished build of the template. A failure leaves no sandbox that can be found. */
export async function createSandbox(
  account: Account,
  { template, projectId, isPrivate, keepPausedMs }: SandboxSpec,
): Promise<Sandbox | undefined> {
  const key = sandboxIdFor(projectId);
  // It is not given a signal: E2B would finish a request that was aborted, and nobody would learn the sandbox's id.
  const create = (): Promise<Sandbox> =>
    account.sdk.Sandbox.create(template, {
      ...account.connection,
      idempotencyKey: key,
      metadata: {
        buildloop: 'sandbox',
        buildloopProject: encodeURIComponent(projectId.toWellFormed()),
        buildloopKey: key,
        buildloopKeepPausedMs: `${keepPausedMs}`,
      },
      timeoutMs: FIRST_LIFE_MS,
      // A visit must not wake it, or anyone with the preview's address could run up the bill.
      lifecycle: { onTimeout: 'pause', autoResume: false },
      network: { allowPublicTraffic: !isPrivate },
    });

  try {
    // If the answer was lost, the same key gets the same sandbox.
    return await create().catch((error: unknown) => (account.statusOf(error) ? Promise.reject(error) : create()));
  } catch (error) {
    if (account.statusOf(error) === 404) return undefined;
    await removeByKey(account, key).catch(() => {});
    throw error;
  }
}

/** Resumes it if it is paused, and gives nothing if it is gone. The answer has its tokens, a private preview's too. */
export async function resumeSandbox(account: Account, id: string, lifeMs: number): Promise<Sandbox | undefined> {
  const { sdk, connection } = account;
  const connect = async (attemptsLeft: number): Promise<Sandbox> => {
    try {
      return await sdk.Sandbox.connect(id, { ...connection, timeoutMs: lifeMs });
    } catch (error) {
      if (attemptsLeft === 1) throw error;
      // The plan's limit on running time starts afresh after a pause.
      if (account.isOvertime(error)) await sdk.Sandbox.pause(id, connection);
      else if (account.isChanging(error)) await sleep(RESUME.apartMs);
      else throw error;
      return connect(attemptsLeft - 1);
    }
  };
  return connect(RESUME.attempts).catch((error: unknown) =>
    error instanceof sdk.SandboxNotFoundError ? undefined : Promise.reject(error),
  );
}

export async function isRunning({ sdk, connection }: Account, id: string): Promise<boolean> {
  return sdk.Sandbox.getInfo(id, connection).then(
    ({ state }) => state === 'running',
    (error: unknown) => (error instanceof sdk.SandboxNotFoundError ? false : Promise.reject(error)),
  );
}

/** Each goes by the time that it was made with, since deployments may share an account. */
export async function removeLongPaused(
  { sdk, connection }: Account,
  defaultMs: number,
  signal: AbortSignal,
): Promise<void> {
  const pages = sdk.Sandbox.list({ ...connection, query: { state: ['paused'], metadata: { buildloop: 'sandbox' } } });
  while (pages.hasNext && !signal.aborted) {
    for (const { sandboxId, metadata, endAt } of await pages.nextItems()) {
      const isDue = Date.now() - endAt.getTime() > Number(metadata.buildloopKeepPausedMs ?? defaultMs);
      if (isDue && metadata.buildloop === 'sandbox' && !signal.aborted) await sdk.Sandbox.kill(sandboxId, connection);
    }
  }
}

async function removeByKey({ sdk, connection }: Account, buildloopKey: string): Promise<void> {
  const found = await sdk.Sandbox.list({ ...connection, query: { metadata: { buildloopKey } } }).nextItems();
  for (const { sandboxId, metadata } of found) {
    if (metadata.buildloopKey === buildloopKey) await sdk.Sandbox.kill(sandboxId, connection);
  }
}
