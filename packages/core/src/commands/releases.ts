import { z } from 'zod';
import { Serial } from '../async/serial.js';
import { dataOf } from '../data/app-databases.js';
import { openLedger, readView } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import { KEPT_RELEASES, type Releases, type StoredRelease } from '../log/releases.js';
import { CHECKPOINTS, RELEASES } from '../log/views.js';
import { BuildloopError } from '../protocol/errors.js';
import type { Published, PublishOptions, Release, SiteLogLine } from '../protocol/projects.js';
import type { Site } from '../sites/sites.js';
import { SLUG, slugSchema } from '../sites/slugs.js';
import { tail } from '../text/clip.js';
import { admitCommand, type OnBehalfOf, onBehalfOfSchema } from './admission.js';
import type { Engine } from './engine.js';
import { latestCheckpoint, publish } from './publish.js';

/** Of one project, in one process. They take turns. */
const MAX_PUBLISHES = 3;
/** A few errors with their stacks. */
const REPORTED_CHARS = 8_000;

const publishSchema = onBehalfOfSchema.extend({
  slug: slugSchema.optional(),
  checkpointId: z.string().optional(),
  allowDataLoss: z.boolean().optional(),
});

/**
 * The methods of `builder.releases`, which publish a project and manage its site.
 *
 * @example
 * ```ts
 * const { slug } = await builder.releases.publish('habits', { slug: 'my-habits' });
 * ```
 */
export class ReleaseCommands {
  private readonly engine: Engine;
  private readonly turns = new Serial();
  private readonly publishes = new Map<string, number>();

  /** @internal */
  constructor(engine: Engine) {
    this.engine = engine;
  }

  /**
   * Builds a checkpoint, tests the build, migrates the live database and makes the new release live on every node.
   * Returns `{ releaseId, slug, schemaAhead, warnings }`. Throws `publish_failed` if the build or a check fails,
   * `data_loss` if a migration would delete live data, `already_exists` if the slug is taken, and the gate's error if a
   * gate denies the request. Without `checkpointId`, throws `busy` during a run.
   *
   * @remarks
   * Also throws `conflict` if the site is unpublished or rolled back during the publish, and `busy` if this process
   * already has three publishes of the project pending.
   */
  publish(projectId: string, options: PublishOptions & OnBehalfOf = {}): Promise<Published> {
    return this.engine.command('releases.publish()', [publishSchema, options], async () => {
      const { engine, publishes } = this;
      const log = engine.logOf(projectId);
      const count = publishes.get(projectId) ?? 0;
      if (count >= MAX_PUBLISHES)
        throw new BuildloopError('busy', 'This project is already being published. Wait for that to finish.', {
          retryable: true,
        });
      publishes.set(projectId, count + 1);
      // What it is to publish is settled now, and not when its turn comes.
      const asked = Promise.all([options.checkpointId ?? latestCheckpoint(engine, log), log.existing()]);
      asked.catch(() => {});
      try {
        return await this.turns.run(async () => {
          const [checkpointId, { seq: since }] = await asked;
          return publish(engine, log, { ...options, checkpointId, since });
        }, projectId);
      } finally {
        const left = (publishes.get(projectId) ?? 1) - 1;
        if (left > 0) publishes.set(projectId, left);
        else publishes.delete(projectId);
      }
    });
  }

  /**
   * Returns the project's latest 20 releases, oldest first, each as
   * `{ releaseId, checkpointId, slug, createdAt, isLive, hasServer }`. The content of older releases is deleted.
   */
  list(projectId: string): Promise<Release[]> {
    return this.engine.onProject('releases.list()', projectId, async (log) => {
      const { slug = '', kept, live } = await readView(log, RELEASES);
      return kept.map(({ releaseId, checkpointId, createdAt, server }) => ({
        ...{ releaseId, checkpointId, slug, createdAt },
        isLive: releaseId === live?.releaseId,
        hasServer: server !== undefined,
      }));
    });
  }

  /**
   * Makes a release from `releases.list()` live again without a build, even after `releases.unpublish()`. The live data
   * stays as it is. Returns the same result as `releases.publish()`. Throws `not_found` if the release is not in the
   * list, and the gate's error if a gate denies the request.
   */
  rollback(projectId: string, releaseId: string, options: OnBehalfOf = {}): Promise<Published> {
    const schema = onBehalfOfSchema.extend({ releaseId: z.string() });
    return this.engine.command('releases.rollback()', [schema, { ...options, releaseId }], async () => {
      const { engine } = this;
      const log = engine.logOf(projectId);
      const ledger = await openLedger(log, RELEASES);
      const { checkpointId, server } = keptRelease(ledger.state, releaseId);
      await admitCommand(engine, log, { action: 'publish', slug: ledger.state.slug ?? '' }, options);
      const actor = options.actor && { actor: { id: options.actor.id } };
      await ledger.commit((state) => {
        // A publish may just have pushed it out.
        keptRelease(state, releaseId);
        return { entries: [{ type: 'release_restored', releaseId, checkpointId, ...actor }] };
      });
      await engine.parts.sites.changed(projectId);
      const schema = server ? await this.schemaAt(log, checkpointId) : { schemaAhead: [], warnings: [] };
      return { releaseId, slug: ledger.state.slug ?? '', ...schema };
    });
  }

  /**
   * Takes the site offline. A publish that is in progress fails with `conflict` instead of going live. The project
   * keeps its slug, its releases and its live data.
   */
  unpublish(projectId: string): Promise<void> {
    return this.engine.onProject('releases.unpublish()', projectId, async (log) => {
      await log.record({ type: 'site_unpublished' });
      await this.engine.parts.sites.changed(projectId);
    });
  }

  /**
   * Returns the last 1,000 lines that the site's server has printed on any node, oldest first. Each line is
   * `{ at, releaseId, text }`, with secrets masked.
   */
  logs(projectId: string): Promise<SiteLogLine[]> {
    return this.engine.onProject('releases.logs()', projectId, (log) => this.readLogs(log));
  }

  /**
   * Sends the end of the site's log to the model with the next prompt, quoted as untrusted text. Use this method for a
   * "Fix this" button.
   */
  reportLogs(projectId: string): Promise<void> {
    return this.engine.onProject('releases.reportLogs()', projectId, async (log) => {
      const lines = (await this.readLogs(log)).map(({ text }) => text);
      if (lines.length === 0) return;
      await log.record({ type: 'site_logs_reported', log: tail(lines.join('\n'), REPORTED_CHARS) });
    });
  }

  /**
   * Returns the site that a slug currently serves, or `undefined` if the slug has no live release. A site server calls
   * this method for each request.
   */
  async site(slug: string): Promise<Site | undefined> {
    this.engine.closing.signal.throwIfAborted();
    return SLUG.test(slug) ? this.engine.parts.sites.find(slug.toLowerCase()) : undefined;
  }

  private async readLogs(log: ProjectLog): Promise<SiteLogLine[]> {
    await log.existing();
    await this.engine.parts.sites.servers.flushLogs(log.projectId);
    return log.retrying(() => log.store.readSiteLog(log.projectId));
  }

  /** A rollback is made in a hurry, so a database that is down must not fail it. */
  private async schemaAt(log: ProjectLog, checkpointId: string): Promise<Pick<Published, 'schemaAhead' | 'warnings'>> {
    const { databases, onError } = this.engine.parts;
    try {
      const { tree } = await readView(log, CHECKPOINTS, checkpointId);
      return { schemaAhead: (await dataOf(databases, log).schemaAheadOf(tree, 'live')) ?? [], warnings: [] };
    } catch (error) {
      onError(error);
      return {
        schemaAhead: [],
        warnings: ['The live database could not be read, so its schema may be ahead of this release.'],
      };
    }
  }
}

function keptRelease({ kept }: Releases, releaseId: string): StoredRelease {
  const release = kept.find((each) => each.releaseId === releaseId);
  if (release) return release;
  const message = `The project has no such release. Use an id from releases.list(), which has the last ${KEPT_RELEASES}.`;
  throw new BuildloopError('not_found', message);
}
