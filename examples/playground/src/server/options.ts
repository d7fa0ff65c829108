import { parseArgs } from 'node:util';
import { COMMON_FLAGS, COMMON_USAGE, type CommonOptions, commonOptions } from './common-options.js';
import { DEFAULT_PORT } from './listen.js';

export const USAGE: string = `Usage: npm start -- [options]

Opens the playground. To build in the terminal, give a prompt, or see npm start -- --terminal --help.

  --port N              default ${DEFAULT_PORT}, or the next that is free
  --no-open             print the address without opening a browser
${COMMON_USAGE}`;

export interface Options extends CommonOptions {
  port?: number;
  open: boolean;
  help: boolean;
}

export function parseOptions(args: string[]): Options {
  const { values } = parseArgs({
    args,
    options: {
      ...COMMON_FLAGS,
      port: { type: 'string' },
      'no-open': { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  const { port, help = false } = values;
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65_535)) {
    throw new Error(`--port must be a number up to 65535, not "${port}".`);
  }
  return {
    ...commonOptions(values),
    port: port === undefined ? undefined : Number(port),
    open: !values['no-open'],
    help,
  };
}
