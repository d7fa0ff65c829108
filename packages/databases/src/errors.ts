import { BuildloopError } from '@buildloop/core';

const UNAVAILABLE = "Cannot use the apps' databases";

/** An error of ours stays as it is. */
export function unavailable(cause: unknown, advice = ''): BuildloopError {
  if (cause instanceof BuildloopError) return cause;
  // Node gives an error with no message when each of a host's addresses has refused.
  const { message, code } = cause as NodeJS.ErrnoException;
  // A local database reports its own errors through the driver, and those are already worded.
  const words = message?.startsWith(UNAVAILABLE) ? message : `${UNAVAILABLE}: ${message || code}. ${advice}`;
  return new BuildloopError('database_unavailable', words.trim(), { retryable: true, cause });
}

export function noSuchDatabase(name: string): BuildloopError {
  return new BuildloopError('not_found', `There is no database "${name}".`);
}

export function closed(): BuildloopError {
  return new BuildloopError('closed', 'The database provider is closed. Create a new one.');
}

/** For a driver, which is an optional peer of the package `buildloop`. */
export function notInstalled(driver: string, cause: unknown): BuildloopError {
  const message = `Cannot load the databases' driver. Run \`npm install ${driver}\`.`;
  return new BuildloopError('database_unavailable', message, { cause });
}
