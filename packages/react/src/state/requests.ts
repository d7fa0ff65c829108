import type { BuildloopError, ErrorCode } from '@buildloop/core/client';
import {
  type UseMutationOptions,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { useSettings, useWords } from './settings.js';

export function useRead<Data>(options: UseQueryOptions<Data>): UseQueryResult<Data> {
  return useQuery(options, useSettings().shared.queries);
}

interface CommandOptions<Input, Result> extends Pick<UseMutationOptions<Result, Error, Input>, 'onSuccess' | 'scope'> {
  onError?(error: Error, input: Input): void;
  /** Its component shows a failure, where the user can act on it. Otherwise a notice does, so none is silent. */
  showsOwnError?: boolean;
  /** It holds the only copy of something, such as a message on its way, so the browser asks before the page is left. */
  holdsOnlyCopy?: boolean;
}

export function useCommand<Input = void, Result = unknown>(
  run: (input: Input) => Promise<Result>,
  { onError, showsOwnError, holdsOnlyCopy, ...options }: CommandOptions<Input, Result> = {},
): UseMutationResult<Result, Error, Input> {
  const { queries, toaster } = useSettings().shared;
  const explain = useExplain();
  return useMutation(
    {
      ...options,
      mutationFn(input) {
        const holding = new AbortController();
        if (holdsOnlyCopy) addEventListener('beforeunload', (event) => event.preventDefault(), holding);
        return run(input).finally(() => holding.abort());
      },
      onError(error, input) {
        if (!showsOwnError) toaster.show({ text: explain(error), isError: true });
        onError?.(error, input);
      },
    },
    queries,
  );
}

/** By its name, since a host's client may come from another copy of the package. */
export function hasCode<Code extends ErrorCode>(
  error: unknown,
  ...codes: Code[]
): error is BuildloopError & { code: Code } {
  return (
    error instanceof Error && error.name === 'BuildloopError' && codes.includes((error as BuildloopError).code as Code)
  );
}

/** Gives an error in the user's words. */
export function useExplain(): (error: { code?: ErrorCode; message: string }) => string {
  const w = useWords();
  return ({ code, message }) => {
    // The client's own advice is for programmers.
    if (code === 'network_error') return w.unreachable;
    // The lines after the first are the log, which the preview's pane shows.
    const shown = code === 'preview_failed' ? message.replace(/\n.*/s, '') : message;
    return w.serverMessage(shown, code);
  };
}
