// The two ways in which an app leaves: as source, and as a production build.
import { deployable } from '../exports/deployable.js';
import { sourceReadme } from '../exports/readme.js';
import { Blobs, versionOf } from '../files/blobs.js';
import { storedSource } from '../files/source.js';
import { zipOf } from '../files/zip.js';
import { readView } from '../log/ledger.js';
import { busy, type ProjectLog } from '../log/project-log.js';
import { CHECKPOINTS } from '../log/views.js';
import type { ProjectFile } from '../ports/sandbox.js';
import { BuildloopError } from '../protocol/errors.js';
import type { EventOf } from '../protocol/events.js';
import type { CopyOptions } from '../protocol/projects.js';
import { isPublicName, variablesIn } from '../secrets/env-files.js';
import { leakIn, privateVariablesOf } from '../secrets/in-build.js';
import { secretsOf } from '../secrets/project-secrets.js';
import { profileOf } from '../stacks/profile.js';
import { ENV_FILES } from '../stacks/release/layout.js';
import { admitCommand, type OnBehalfOf } from './admission.js';
import { copyOf } from './copies.js';
import type { Engine } from './engine.js';

export async function exportSource(log: ProjectLog, { checkpointId, includeEnv }: CopyOptions): Promise<Uint8Array> {
  const blobs = new Blobs(log);
  const files = await readView(log, CHECKPOINTS, checkpointId);
  const { whole, cleaned } = await copyOf(files, blobs, includeEnv);
  const profile = await profileOf(storedSource(files.tree, blobs));
  if (!profile || [...whole.keys()].some((path) => /^readme(?:\.|\/|$)/i.test(path)))
    return zipOf(blobs.load(whole), [cleaned]);
  const bytes = Buffer.from(sourceReadme(profile, { lacksKeys: cleaned.length > 0 }));
  return zipOf(blobs.load(whole), [[...cleaned, { path: 'README.md', bytes, file: versionOf(bytes) }]]);
}

export async function exportBuild(engine: Engine, log: ProjectLog, options: OnBehalfOf): Promise<ProjectFile[]> {
  const { projectId } = log;
  const { signal } = engine.closing;
  await admitCommand(engine, log, { action: 'build' }, options);
  const lastStep = async (): Promise<unknown> => (await log.last(['step_finished', 'calls_released']))?.seq;
  const { build, tree } = await engine.parts.lives.use(projectId, signal, async (live, ledger) => {
    const before = await lastStep();
    // A run of this process waits for the build, but one of another process may use the same sandbox.
    const build = await live.build(ledger, signal, async () => (await lastStep()) === before);
    return { build, tree: new Map(ledger.state.files.tree) };
  });
  if (!build) throw busy(projectId);

  const blobs = new Blobs(log);
  const { env } = await secretsOf(engine.parts.secrets, projectId);
  const secrets = Object.entries(env).filter(([name]) => !isPublicName(name));
  const leak = leakIn(build, [...secrets, ...(await privateVariablesOf(tree, blobs))]);
  if (leak) throw new BuildloopError('build_failed', leak);
  const { routes } = ((await log.last(['verdict'])) as EventOf<'verdict'> | undefined)?.evidence ?? {};
  const known = [...(routes?.opened ?? []), ...(routes?.notReached ?? [])];
  const envFiles = await Promise.all(ENV_FILES.map((path) => blobs.find(tree, path)));
  const inFiles = envFiles.flatMap((bytes) => variablesIn(new TextDecoder().decode(bytes)));
  const variables = [...new Set([...secrets, ...inFiles].map(([name]) => name))].filter((name) => !isPublicName(name));
  return deployable(build, await profileOf(storedSource(tree, blobs)), { routes: known, variables });
}
