import type { Readable } from 'node:stream';
import { BuildloopError } from '@buildloop/core';
import type Docker from 'dockerode';
import { reasonOf } from './engine.js';
import type { Settings } from './options.js';

/** A pull may take as long as it likes while it reports progress. */
const STALL_MS = 180_000;
const REPORT_EVERY_MB = 20;

interface PullEvent {
  id?: string;
  status?: string;
  errorDetail?: { message?: string };
  /** Deprecated in favour of `errorDetail`. */
  error?: string;
  progressDetail?: { current?: number };
}

export interface PullOptions extends Pick<Settings, 'registryAuth'> {
  signal: AbortSignal;
  onProgress(message: string): void;
}

export async function pull(docker: Docker, image: string, options: PullOptions): Promise<void> {
  const { registryAuth, signal, onProgress } = options;
  onProgress(`Pulling the image ${image}. This happens only once.`);
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(), STALL_MS);
  const abortSignal = AbortSignal.any([signal, stalled.signal]);
  const downloaded = new Map<string | undefined, number>();
  let reportedMb = 0;
  let failure: string | undefined;

  const onEvent = ({ id, status, errorDetail, error, progressDetail }: PullEvent): void => {
    timer.refresh();
    // The status is sent before the pull, so a later failure comes as an event.
    failure ??= errorDetail?.message ?? error;
    if (status !== 'Downloading') return;
    downloaded.set(id, progressDetail?.current ?? 0);
    const mb = Math.floor([...downloaded.values()].reduce((sum, bytes) => sum + bytes, 0) / 1e6);
    if (mb < reportedMb + REPORT_EVERY_MB) return;
    reportedMb = mb;
    onProgress(`Pulling the image ${image}: ${mb} MB so far.`);
  };

  try {
    const authconfig =
      registryAuth && hostOf(registryAuth.serveraddress) === registryOf(image) ? registryAuth : undefined;
    const events = (await docker.pull(image, { abortSignal, authconfig })) as Readable;
    await new Promise((resolve, reject) =>
      docker.modem.followProgress(events, (error) => (error ? reject(error) : resolve(undefined)), onEvent),
    );
  } catch (error) {
    failure = stalled.signal.aborted ? `no data arrived for ${STALL_MS / 1000} s` : reasonOf(error);
  } finally {
    clearTimeout(timer);
  }
  signal.throwIfAborted();
  if (failure === undefined) return;
  const advice = `Check the name, or run \`docker pull ${image}\` on the Docker host. For a private image, set registryAuth.`;
  throw new BuildloopError(
    'sandbox_unavailable',
    `The image ${image} is missing, and pulling it failed: ${failure}. ${advice}`,
    {
      retryable: true,
    },
  );
}

function registryOf(image: string): string {
  return hostOf(/^(?:localhost|[^/]*[.:][^/]*)(?=\/)/.exec(image)?.[0] ?? 'docker.io');
}

function hostOf(address: string): string {
  return address.replace(/^https?:\/\/|\/.*/g, '').replace(/^index\.(?=docker\.io$)/, '');
}
