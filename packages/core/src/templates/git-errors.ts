import { TemplateProblem } from '../files/template-files.js';
import { explain } from '../git/failures.js';
import type { Remote } from '../git/remote.js';
import { GitFailure } from '../git/run-git.js';
import { BuildloopError, messageOf } from '../protocol/errors.js';

export function nameOf({ url }: Remote, ref: string | undefined): string {
  return ref ? `${url} at ${ref}` : url;
}

/** Says why a fetch failed and what to do. It has no `cause`, which could hold the credentials. */
export function fetchError(error: unknown, remote: Remote, ref: string | undefined): BuildloopError {
  const failure = (reason: string, retryable: boolean): BuildloopError =>
    new BuildloopError('template_failed', `Cannot fetch the template ${nameOf(remote, ref)}. ${reason}`, { retryable });

  if (error instanceof TemplateProblem) return failure(error.message, false);
  const { syscall } = error as NodeJS.ErrnoException;
  if (syscall?.startsWith('spawn'))
    return failure(`git cannot be started (${messageOf(error)}). It needs /bin/sh: on Windows, use WSL.`, false);
  if (syscall)
    return failure(`Its cache cannot be written (${messageOf(error)}). Set templateCache to a writable folder.`, false);
  if (!(error instanceof GitFailure)) return failure(messageOf(error), true);
  const { reason, retryable } = explain(error, remote.credentials);
  return failure(reason, retryable);
}
