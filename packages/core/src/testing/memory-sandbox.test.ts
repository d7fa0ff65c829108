import { it } from 'vitest';
import { memorySandbox, sandboxConformance } from './index.js';

for (const { name, run } of sandboxConformance(() => memorySandbox(), { runsCommands: false })) it(name, run);
