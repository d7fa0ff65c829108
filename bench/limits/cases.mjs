import { commands } from './commands.mjs';
import { files } from './files.mjs';
import { replies } from './replies.mjs';
import { server } from './server.mjs';
import { templates } from './templates.mjs';
import { tools } from './tools.mjs';

/**
 * A row is `[name, limit, code, prepare, options?]`. `prepare(size)` sets a case up and gives the attempt, which is what
 * is timed. The attempt resolves if it is accepted, and otherwise throws `{ code, message }`. The options are `says`, a
 * pattern for a message that does not have the limit's own digits, `past`, a size other than `limit + 1`, and
 * `edge: false`, for a case that is not tried at `limit`.
 */
export const CASES = Object.entries({ commands, files, templates, tools, replies, server }).flatMap(([area, rows]) =>
  rows.map(([name, limit, code, prepare, options]) => ({ name: `${area}: ${name}`, limit, code, prepare, ...options })),
);
