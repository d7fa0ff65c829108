import { pause } from '../async/abort.js';
import { BuildloopError, hasCode } from '../protocol/errors.js';
import { clipMiddle } from '../text/clip.js';
import { statementsToRebuild } from './dump.js';
import { watchForLosses } from './losses.js';
import {
  type Applied,
  aheadOf,
  appliedIn,
  apply,
  conflictIn,
  type Migration,
  type MigrationFailure,
} from './migrations.js';
import type { ProjectData } from './project-data.js';

const LOCK = { waitMs: 500, restMs: 1_000, tries: 60 };
const SHOWN_SQL_CHARS = 3_000;
/** PostgreSQL quotes a row's values in a second sentence, or after a colon. Errors are stored, and go to the model. */
const VALUES = /(?:\. |: "|value ").*/s;

/** Takes a published app's database to one release's migrations. What they cannot do throws `publish_failed`. */
export class LiveData {
  private readonly data: ProjectData;
  private readonly migrations: Migration[];
  private readonly signal: AbortSignal;

  constructor(data: ProjectData, migrations: Migration[], signal: AbortSignal) {
    this.signal = signal;
    this.data = data;
    this.migrations = migrations;
  }

  /** Tries the new migrations on a copy of the live data, and gives what they would take from it. */
  async rehearse(): Promise<string[]> {
    const { data } = this;
    const live = await data.liveName();
    const pending = (await data.exists(live)) ? await this.pendingIn(live) : [];
    if (pending.length === 0) return [];
    return data.onThrowaway(async (_copy, name) => {
      await this.copy(live, name);
      const lossesIn = await data.inSession(name, watchForLosses);
      await this.applyTo(name, pending, 'a copy of the live data');
      return data.inSession(name, lossesIn);
    });
  }

  /** Gives `work` a new database with the release's schema, as a first visitor would find it. */
  onNew<T>(work: (data: ProjectData) => Promise<T>): Promise<T> {
    return this.data.onThrowaway(async (data, name) => {
      await this.applyTo(name, await this.pendingIn(name), 'a new database');
      return work(data);
    });
  }

  /** Makes the live database if there is none. Gives the migrations that it has had and the release lacks. */
  async migrate(): Promise<string[]> {
    const live = await this.data.liveName();
    await this.data.databases.open(live, { isLive: true });
    await this.applyTo(live, await this.pendingIn(live), 'the live data');
    // Another publish may have applied a migration of the same name meanwhile.
    return aheadOf(this.migrations, await this.appliedWithoutConflict(live));
  }

  /** Row by row, since a provider's own copy may close the site's connections, and so fail its requests. */
  private async copy(live: string, name: string): Promise<void> {
    const { data } = this;
    try {
      await data.inSession(name, (to) =>
        data.inSession(live, async (from) => {
          for await (const statement of statementsToRebuild(from)) {
            this.signal.throwIfAborted();
            await to.query(statement);
          }
        }),
      );
    } catch (error) {
      // The app's code has changed the schema in a way that its migrations do not say.
      if (!hasCode(error, 'query_failed', 'too_large')) throw error;
      await data.databases.copy(live, name);
    }
  }

  private async pendingIn(name: string): Promise<Migration[]> {
    const applied = await this.appliedWithoutConflict(name);
    return this.migrations.filter((migration) => !applied.has(migration.name));
  }

  private async appliedWithoutConflict(name: string): Promise<Applied> {
    const applied = await this.data.inSession(name, appliedIn);
    const conflict = conflictIn(this.migrations, applied);
    if (!conflict) return applied;
    const text = applied.get(this.migrations.find(({ path }) => path === conflict.path)?.name ?? '');
    const why = text
      ? `The live database has had another migration of this name. Put that back, and make the change in a new file:\n${clipMiddle(text, SHOWN_SQL_CHARS)}`
      : conflict.message;
    throw new BuildloopError('publish_failed', `${conflict.path}: ${why}`);
  }

  /** A statement that waits for a table's lock makes all of the site's requests for that table wait behind it. */
  private async applyWhenFree(name: string, migration: Migration): Promise<MigrationFailure | undefined> {
    for (let tries = 1; ; tries++) {
      const failure = await this.data.inSession(name, async (session) => {
        await session.query(`set lock_timeout = ${LOCK.waitMs}`);
        return apply(session, migration);
      });
      if (!failure?.isBlocked) return failure;
      if (tries === LOCK.tries)
        throw new BuildloopError(
          'busy',
          `${migration.path} could not be applied, because the live site kept using a table that it changes. Try again.`,
          { retryable: true },
        );
      await pause(LOCK.restMs, this.signal);
    }
  }

  private async applyTo(name: string, pending: Migration[], what: string): Promise<void> {
    for (const migration of pending) {
      const failure = await this.applyWhenFree(name, migration);
      if (!failure) continue;
      const place = [failure.path, failure.line].filter(Boolean).join(':');
      throw new BuildloopError('publish_failed', `${place} fails on ${what}: ${failure.reason.replace(VALUES, '')}`);
    }
  }
}
