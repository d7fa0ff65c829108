// `npm start` opens the playground. Given a prompt, or an option that only the terminal example has, it runs that.
import { parseArgs } from 'node:util';
import { COMMON_FLAGS } from '../examples/playground/dist/index.js';

const TERMINAL_ONLY = ['terminal', 'new', 'type', 'template', 'ref', 'sandbox', 'image', 'install-network'];

const { values, positionals } = parseArgs({ strict: false, options: { ...COMMON_FLAGS, port: { type: 'string' } } });
const inTerminal = positionals.length > 0 || TERMINAL_ONLY.some((name) => name in values);
await import(`../examples/${inTerminal ? 'terminal' : 'playground'}/dist/main.js`);
