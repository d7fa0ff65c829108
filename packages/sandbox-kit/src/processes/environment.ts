import type { SpawnOptions } from '@buildloop/core';

const COMMON = { LANG: 'C.UTF-8', TERM: 'dumb', NO_COLOR: '1', npm_config_update_notifier: 'false' };
/** Nobody is there to answer a question or to turn a page. */
const UNATTENDED = { CI: 'true', PAGER: 'cat', GIT_PAGER: 'cat', GIT_EDITOR: 'true', GIT_TERMINAL_PROMPT: '0' };

export function environmentFor(kind: SpawnOptions['kind']): Record<string, string> {
  return kind === 'server' ? COMMON : { ...COMMON, ...UNATTENDED };
}
