// An engine for a test to kill, made of the built packages.
import { Orchestrator } from '../../packages/core/dist/index.js';
import { scriptedModel } from '../../packages/core/dist/testing.js';
import { localSandbox } from '../../packages/sandbox-local/dist/index.js';
import { postgresStore, sqliteStore } from '../../packages/store-sql/dist/index.js';

const { factory, location, root, isolation, env, steps } = JSON.parse(process.argv[2]);
const nextStep = ({ messages }) => steps[messages.filter(({ role }) => role === 'assistant').length];
const builder = new Orchestrator({
  models: { default: scriptedModel(steps.map(() => nextStep)) },
  sandbox: localSandbox({ root, isolation, env }),
  store: { postgresStore, sqliteStore }[factory](location),
  leaseMs: 3_000,
});
process.on('disconnect', () => builder.close());
await builder.send({ projectId: 'app', prompt: 'A menu' });
