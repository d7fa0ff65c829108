import { BuildloopError } from '@buildloop/core';
import type Docker from 'dockerode';

/** A healthy engine answers in a second or two, even when it is busy. */
const CALL_TIMEOUT_MS = 60_000;

/** On every container, network and image that this package makes. Its value is the sandbox's id. */
export const LABEL = 'buildloop.sandbox';

interface EngineError {
  statusCode?: number;
  code?: string;
  syscall?: string;
  /** One for each of a host's addresses. */
  errors?: EngineError[];
  message?: string;
  json?: { message?: string };
}

class NoAnswer extends Error {}

/**
 * Makes a call with a deadline, so that a stuck engine cannot hold a run for ever. A signal alone would not do:
 * dockerode takes none for an image's inspection, and never settles a call whose answer broke off.
 * A socket that the call gives has no deadline.
 */
export async function inTime<T>(
  call: (deadline: { abortSignal: AbortSignal }) => Promise<T>,
  ms: number = CALL_TIMEOUT_MS,
): Promise<T> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_resolve, reject) => {
    timer = setTimeout(() => {
      reject(new NoAnswer(`No answer came in ${ms / 1000} s.`));
      controller.abort();
    }, ms);
  });
  try {
    return await Promise.race([call({ abortSignal: controller.signal }), late]);
  } finally {
    clearTimeout(timer);
  }
}

/** For `catch`: gives nothing if the engine answered with one of these statuses. */
export function unless(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (statuses.includes((error as EngineError).statusCode ?? 0)) return undefined;
    throw error;
  };
}

/** dockerode reads `DOCKER_HOST` and the TLS variables. It is loaded late, since it brings gRPC and SSH with it. */
export async function connectEngine(): Promise<Docker> {
  const { default: Client } = await import('dockerode').catch((cause: unknown) => {
    throw new BuildloopError('sandbox_unavailable', "Cannot load Docker's client. Run `npm install dockerode`.", {
      cause,
    });
  });
  const docker = new Client();
  // Its types lack the options that it takes.
  const version = docker.version.bind(docker) as (options: object) => Promise<Docker.DockerVersion>;
  const { Os } = await inTime(version);
  if (Os === 'linux') return docker;
  const message = Os
    ? `Docker runs ${Os} containers. Switch it to Linux containers.`
    : `The server at ${engineAddress()} is not a Docker engine. Check DOCKER_HOST.`;
  throw new BuildloopError('sandbox_unavailable', message);
}

/** Runs calls to the engine, and gives their failure a message that says what to do. */
export async function explaining<T>(action: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof BuildloopError) throw cause;
    throw new BuildloopError('sandbox_unavailable', `Cannot ${action}: ${problemOf(cause as EngineError)}`, {
      retryable: true,
      cause,
    });
  }
}

/** The engine's own words, without dockerode's guess at them, which calls any 404 a missing container. */
export function reasonOf(error: unknown): string {
  const { json, message = '' } = error as EngineError;
  return (json?.message ?? message.replace(/^\(HTTP code \d+\) .*? - /, '')).trim().replace(/\.$/, '');
}

function problemOf(error: EngineError): string {
  if (error.statusCode)
    return `Docker says "${reasonOf(error)}". Check the options of dockerSandbox() and the Docker engine's configuration.`;
  const where = engineAddress();
  if (error instanceof NoAnswer) return `Docker at ${where} did not answer in time. Check that it is not overloaded.`;
  const { code, syscall } = error.errors?.[0] ?? error;
  if (code === 'ECONNRESET' || code === 'EPIPE')
    return `the connection to Docker at ${where} broke (${code}). Check that the engine is still running.`;
  // Anything else, such as a certificate that cannot be read, speaks for itself.
  if (syscall !== 'connect' && syscall !== 'getaddrinfo') return `${reasonOf(error)}.`;
  if (code === 'EACCES')
    return `this user may not use Docker at ${where}. Add the user to the docker group, or use rootless Docker.`;
  return `no Docker engine answers at ${where} (${code}). Start Docker, or set DOCKER_HOST to an engine that is running.`;
}

function engineAddress(): string {
  return process.env.DOCKER_HOST?.replace(/\/\/[^/]*@/, '//') || 'its default socket';
}
