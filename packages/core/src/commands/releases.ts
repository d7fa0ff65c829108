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
 * A project's published site.
 *
 * @example
 * const { slug } = await builder.releases.publish('habits', { slug: 'my-habits' });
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
   * Builds a checkpoint, tries the build, migrates the live data, and has every node serve it. Throws `publish_failed`,
   * `data_loss`, `already_exists` for a taken slug, or a gate's denial. With no `checkpointId`, it throws `busy` during a run.
   */
  publish(projectId: string, options: PublishOptions & OnBehalfOf = {}): Promise<Published> {
    return this.engine.command('releases.publish()', [publishSchema, options], async () => {
      const { engine, publishes } = this;
      const log = engine.logOf(projectId);
      const count = publishes.get(projectId) ?? 0;
      if (count >= MAX_PUBLISHES)
        throw new BuildloopError('busy', 'This project is being published already. Wait for that.', {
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

  /** The last 20, oldest first. */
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

  /** Serves a kept release again, with no build, also after `unpublish`. The live data stays as it is. Throws `not_found`, or a gate's denial. */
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

  /** Takes the site down, and stops any publish that is under way. The project keeps its slug, its releases and its live data. */
  unpublish(projectId: string): Promise<void> {
    return this.engine.onProject('releases.unpublish()', projectId, async (log) => {
      await log.record({ type: 'site_unpublished' });
      await this.engine.parts.sites.changed(projectId);
    });
  }

  /** The last 1,000 lines that the site's servers have printed on any node, oldest first, with secrets masked. */
  logs(projectId: string): Promise<SiteLogLine[]> {
    return this.engine.onProject('releases.logs()', projectId, (log) => this.readLogs(log));
  }

  /** Gives the model the end of that log with the next prompt, as untrusted text. It is for a "Fix this" button. */
  reportLogs(projectId: string): Promise<void> {
    return this.engine.onProject('releases.reportLogs()', projectId, async (log) => {
      const lines = (await this.readLogs(log)).map(({ text }) => text);
      if (lines.length === 0) return;
      await log.record({ type: 'site_logs_reported', log: tail(lines.join('\n'), REPORTED_CHARS) });
    });
  }

  /** What a slug serves now, for a site server. Gives nothing if it has no live release. */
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
