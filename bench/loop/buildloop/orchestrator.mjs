import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Orchestrator } from '../../../packages/core/dist/index.js';
import { memorySandbox } from '../../../packages/core/dist/testing.js';
import { sqliteStore } from '../../../packages/store-sql/dist/index.js';
import { WORKLOADS } from '../workloads.mjs';
import { drain } from './drain.mjs';

/** One orchestrator for the process, as a host has, with its own tools, system prompt, checkpoints and checks. */
export function orchestratorOn(modelOf) {
  const folder = mkdtempSync(join(tmpdir(), 'buildloop-bench-'));
  let builder;
  return {
    async run({ baseURL, model, prompt, on }) {
      const [first, ...available] = Object.keys(WORKLOADS).map((name) => !builder && modelOf({ baseURL, model: name }));
      builder ??= new Orchestrator({
        models: { default: first, available },
        sandbox: memorySandbox(),
        store: sqliteStore(join(folder, 'projects.db')),
        maxTurns: 20,
      });
      const projectId = crypto.randomUUID();
      const { changedFiles } = await drain(await builder.send({ projectId, prompt, model }), on);
      const read = async (path) => [path, Buffer.from(await builder.readFile(projectId, path)).toString()];
      return { files: async () => new Map(await Promise.all(changedFiles.map(read))) };
    },
    async close() {
      await builder?.close();
      rmSync(folder, { recursive: true });
    },
  };
}
