import { BuildloopError } from '@buildloop/core';
import { z } from 'zod';
import type { GitRequest } from '../options.js';
import { type Command, type Context, serve } from './command.js';

/** Git and the URL parser must agree on the host, so there is no room for a backslash, a query or an encoded name. */
const REMOTE = /^(https?|ssh):\/\/(?:([^@/\\?#\s]*)@)?([a-z\d][a-z\d.-]*)(?::\d{1,5})?\/([^\\?#@\s]+)$/i;
const SCP_STYLE = /^(?:[\w.-]+@)?([a-z\d][a-z\d.-]+):(?!\/\/)([^\\?#@\s:-][^\\?#@\s]*)$/i;
/** With one, a path that begins as the host wants could end anywhere. */
const DOT_SEGMENT = /(?:^|\/)(?:\.|%2e){1,2}(?:\/|$)|%2f|%5c/i;

const texts = z.array(z.string());
const synced = z.object({ branch: z.string(), commit: z.string() });

export const gitCommands: Command[] = [
  serve('git.push', {
    summary:
      'Pushes one commit for each run or edit since the last sync, and never force-pushes. `allowGit` must allow the URL',
    gives: synced.extend({ commits: z.int(), leftOut: texts }),
    async run({ projectId, url, ...options }, context) {
      context.limits.count(context.actor);
      return context.builder.git.push(projectId, {
        ...options,
        url: await allowedUrl(url, 'git.push', projectId, context),
      });
    },
  }),
  serve('git.pull', {
    summary: 'Merges a remote branch into the project as one checkpoint. `allowGit` must allow the URL',
    gives: synced.extend({
      checkpointId: z.string(),
      changedFiles: texts,
      conflicts: texts,
      runId: z.string().optional(),
    }),
    async run({ projectId, url, ...options }, context) {
      const { builder, limits, actor, allows } = context;
      if (options.resolve && !(await allows('send', projectId)))
        throw new BuildloopError('forbidden', 'resolve: starting a run is not allowed.');
      limits.count(actor);
      return builder.git.pull(projectId, {
        ...options,
        actor,
        url: await allowedUrl(url, 'git.pull', projectId, context),
      });
    },
  }),
];

/** The address that git may use for a client's. Git runs with the host's network and keys, so by default there is none. */
export async function allowedUrl(
  given: string,
  action: GitRequest['action'],
  projectId: string,
  { settings, actor }: Context,
): Promise<string> {
  const [, scheme, login, host, path] = REMOTE.exec(given) ?? [];
  const [, scpHost, scpPath] = SCP_STYLE.exec(given) ?? [];
  const [hostname, repository] = [host ?? scpHost, path ?? scpPath];
  if (!hostname || !repository || DOT_SEGMENT.test(repository))
    throw new BuildloopError(
      'invalid_input',
      'url: must be like https://github.com/acme/shop.git or git@github.com:acme/shop.git.',
    );
  const protocol = (scheme?.toLowerCase() ?? 'ssh') as GitRequest['protocol'];
  const url = protocol === 'ssh' || login === undefined ? given : given.replace(`${login}@`, '');
  const request = { action, projectId, actor, url, protocol, hostname: hostname.toLowerCase(), path: repository };
  const answer = await (async () => settings.allowGit?.(request))().catch((cause: unknown) => {
    throw new BuildloopError('internal', 'allowGit threw. To refuse an address, return nothing.', { cause });
  });
  if (answer === true) return given;
  if (answer && typeof answer === 'string') return answer;
  throw new BuildloopError('forbidden', 'url: this server does not allow that repository.');
}
