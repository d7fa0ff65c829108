import { randomBytes } from 'node:crypto';
import { Blobs } from '../files/blobs.js';
import type { Checkpoints, Tree } from '../log/checkpoints.js';
import { readView } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import { CHECKPOINTS, TREE } from '../log/views.js';
import type { AppProblem } from '../ports/app-check.js';
import type { DatabaseProvider, DatabaseSession } from '../ports/database.js';
import { FIRST_MIGRATION } from '../ports/project-paths.js';
import { BuildloopError } from '../protocol/errors.js';
import type { DataEnv } from '../protocol/projects.js';
import { digest } from '../text/digest.js';
import { type Applied, aheadOf, appliedIn, apply, conflictIn, type Migration, migrationsIn } from './migrations.js';

/** Each is a whole database. */
const MAX_BACKUPS = 20;
/** No check takes this long, so an older copy was left by a crash. */
const STALE_COPY_MS = 3_600_000;

/** How a database stands to a project's migrations. */
export interface Schema {
  /** Why one of them has not been applied. */
  problem?: AppProblem;
  /** The applied ones that the project's files lack, as after a revert. */
  ahead: string[];
}

/** The preview's data as it was when the project left a checkpoint. Its name says all this, so no record can be out of step. */
interface Backup {
  name: string;
  /** The checkpoint's number. */
  at: number;
  time: number;
  /** Made before a revert, and not before a migration. */
  isForRevert: boolean;
}

/**
 * One project's databases. Their names begin alike: `p…` is the preview's, `p…_live` the published app's, `p…_b…` a
 * backup, and `p…_t…` a throwaway copy.
 */
export class ProjectData {
  readonly databases: DatabaseProvider;
  private readonly log: ProjectLog;
  private readonly onOpen: (name: string) => void;
  /** A throwaway database that takes the place of the preview's. */
  private readonly standIn?: string;
  /** So that a migration that has failed is not tried at each step. */
  private failed?: { key: string; problem: AppProblem };

  constructor(log: ProjectLog, databases: DatabaseProvider, onOpen: (name: string) => void, standIn?: string) {
    this.standIn = standIn;
    this.log = log;
    this.onOpen = onOpen;
    this.databases = databases;
  }

  /** Gives the preview's URL. */
  async open(): Promise<string> {
    const prefix = await this.prefix();
    this.onOpen(prefix);
    for (const copy of await this.databases.list(`${prefix}_t`))
      if (timeIn(copy) < Date.now() - STALE_COPY_MS) await this.databases.drop(copy);
    return this.databases.open(await this.name());
  }

  /** Gives `work` the project's data with a new, empty database in place of the preview's, which is then dropped. */
  async onThrowaway<T>(work: (data: ProjectData, name: string) => Promise<T>): Promise<T> {
    const name = await this.throwawayName();
    const data = new ProjectData(this.log, this.databases, this.onOpen, name);
    try {
      await data.open();
      return await work(data, name);
    } finally {
      await this.databases.drop(name);
    }
  }

  async liveName(): Promise<string> {
    return `${await this.prefix()}_live`;
  }

  /** Applies what `tree` has and the open database lacks, after a backup. */
  async migrate(tree: Tree): Promise<Schema> {
    const name = await this.name();
    const migrations = await migrationsIn(tree, new Blobs(this.log));
    let applied = await this.inSession(name, appliedIn);
    if (conflictIn(migrations, applied) && (await this.rewind(migrations, applied, tree)))
      applied = await this.inSession(name, appliedIn);
    const ahead = aheadOf(migrations, applied);
    const pending = migrations.filter((migration) => !applied.has(migration.name));
    const key = digest(JSON.stringify([migrations, [...applied.keys()]]));
    const known = conflictIn(migrations, applied) ?? (this.failed?.key === key ? this.failed.problem : undefined);
    if (known || pending.length === 0) return { problem: known, ahead };

    const problem =
      (applied.size > 0 ? await this.tryOnEmpty(migrations, pending) : undefined) ??
      (await this.applyAfterBackup(pending, tree));
    this.failed = problem && { key, problem };
    return { problem, ahead };
  }

  /** Lets a migration that has failed be tried again, since the rows that it failed on may have changed. */
  forgetFailure(): void {
    this.failed = undefined;
  }

  /** Reads a database. A project that has never been opened, such as a fork, gets its schema first. */
  async read<T>(env: DataEnv, work: (session: DatabaseSession) => Promise<T>): Promise<T> {
    const name = await (env === 'live' ? this.liveName() : this.name());
    if (!(await this.exists(name))) {
      const { tree } = await readView(this.log, TREE);
      const lacks = env === 'live' ? 'has no live data, since it has not been published' : 'has no backend';
      if (env === 'live' || !tree.has(FIRST_MIGRATION))
        throw new BuildloopError('not_found', `Project "${this.log.projectId}" ${lacks}.`);
      await this.open();
      await this.migrate(tree);
    }
    return this.inSession(name, work);
  }

  /** A copy of the preview's data, to be dropped by its name. */
  async copy(): Promise<{ name: string; url: string }> {
    const name = await this.throwawayName();
    await this.databases.copy(await this.name(), name);
    return { name, url: await this.databases.open(name) };
  }

  /** Nothing, if the project has no database. */
  async schemaAheadOf(tree: Tree, env: DataEnv = 'preview'): Promise<string[] | undefined> {
    const name = await (env === 'live' ? this.liveName() : this.name());
    return (await this.exists(name)) ? this.aheadIn(name, tree) : undefined;
  }

  /** The data as it last was with a checkpoint's schema. Nothing, if that is the present data. */
  async backupFor({ numbers, tree }: Checkpoints): Promise<string | undefined> {
    const all = await this.backups();
    const [first] = all
      .filter(({ at }) => at >= numbers.size)
      .sort((a, b) => a.at - b.at || Number(b.isForRevert) - Number(a.isForRevert) || a.time - b.time);
    const mayBeTooLate = first && first.at > numbers.size && all.length >= MAX_BACKUPS;
    if (!mayBeTooLate || (await this.aheadIn(first.name, tree)).length === 0) return first?.name;
    const message = `The data of that checkpoint is gone, since only the last ${MAX_BACKUPS} backups are kept. Revert without \`data\`.`;
    throw new BuildloopError('not_found', message);
  }

  /** `leaving` is the number of the checkpoint that the present data is kept for. */
  async restore(backup: string, leaving: number): Promise<void> {
    await this.backUp(leaving, true);
    await this.databases.copy(backup, await this.name());
    await this.dropOldBackups();
  }

  /** Throws `database_unavailable` if the databases are down. */
  async nameIfUp(): Promise<string> {
    const name = await this.name();
    await this.exists(name);
    return name;
  }

  async inSession<T>(name: string, work: (session: DatabaseSession) => Promise<T>): Promise<T> {
    const session = await this.databases.connect(name);
    return work(session).finally(() => session.close());
  }

  async name(): Promise<string> {
    return this.standIn ?? this.prefix();
  }

  async exists(name: string): Promise<boolean> {
    return (await this.databases.list(name)).includes(name);
  }

  /** A project that takes a deleted one's id, or has it in another store, must not get its data. */
  private async prefix(): Promise<string> {
    const { id, createdAt } = await this.log.existing();
    return `p${digest(JSON.stringify([id, createdAt]))}`;
  }

  private async throwawayName(): Promise<string> {
    return `${await this.prefix()}_t${randomBytes(4).toString('hex')}_${Date.now()}`;
  }

  /** A fork, an export and a published app begin with an empty database, so no migration may rely on the preview's rows. */
  private tryOnEmpty(migrations: Migration[], pending: Migration[]): Promise<AppProblem | undefined> {
    return this.onThrowaway(async (_data, name) => {
      for (const migration of migrations) {
        const problem = await this.inSession(name, (session) => apply(session, migration));
        // One that has been applied cannot be put right.
        if (problem && !pending.includes(migration)) break;
        if (problem)
          return { ...problem, message: `${problem.message} (It was tried on a new database, which has no users.)` };
      }
      return undefined;
    });
  }

  /**
   * A migration must not change, unless the live database will not take it, or has had another. Then the preview's data
   * goes back to a backup that the files can be applied to. Gives whether it did.
   */
  private async rewind(migrations: Migration[], applied: Applied, tree: Tree): Promise<boolean> {
    const path = conflictIn(migrations, applied)?.path;
    const [changed, live] = [migrations.find((each) => each.path === path), await this.liveName()];
    if (!changed?.sql || !(await this.exists(live))) return false;
    const onLive = (await this.inSession(live, appliedIn)).get(changed.name);
    const last = await this.log.last(['publish_failed', 'release_published']);
    const isAllowed =
      onLive === undefined ? last?.type === 'publish_failed' && last.onLiveData : onLive.trim() === changed.sql.trim();
    for (const { name } of isAllowed ? (await this.backups()).sort((a, b) => b.time - a.time) : []) {
      if (conflictIn(migrations, await this.inSession(name, appliedIn))) continue;
      await this.restore(name, await this.checkpointBefore([changed], tree));
      return true;
    }
    return false;
  }

  private async applyAfterBackup(pending: Migration[], tree: Tree): Promise<AppProblem | undefined> {
    const backup = await this.backUp(await this.checkpointBefore(pending, tree), false);
    for (const [index, migration] of pending.entries()) {
      const problem = await this.inSession(await this.name(), (session) => apply(session, migration));
      if (problem && index === 0) await this.databases.drop(backup);
      if (problem) return problem;
    }
    await this.dropOldBackups();
    return undefined;
  }

  private async aheadIn(name: string, tree: Tree): Promise<string[]> {
    return aheadOf(await migrationsIn(tree, new Blobs(this.log)), await this.inSession(name, appliedIn));
  }

  /** A step's migration is applied before its checkpoint is made, and a user's after. */
  private async checkpointBefore([first]: Migration[], tree: Tree): Promise<number> {
    const { numbers, lastChange, tree: stored } = await readView(this.log, CHECKPOINTS);
    const path = first?.path ?? '';
    return stored.get(path)?.hash === tree.get(path)?.hash ? (lastChange.get(path)?.number ?? 1) - 1 : numbers.size;
  }

  private async backUp(at: number, isForRevert: boolean): Promise<string> {
    const from = await this.name();
    const name = `${from}_b${at}${isForRevert ? 'r' : ''}_${Date.now()}`;
    await this.databases.copy(from, name);
    return name;
  }

  private async backups(): Promise<Backup[]> {
    const prefix = `${await this.name()}_b`;
    return (await this.databases.list(prefix)).map((name) => ({
      name,
      at: Number.parseInt(name.slice(prefix.length), 10),
      time: timeIn(name),
      isForRevert: name.includes('r_'),
    }));
  }

  private async dropOldBackups(): Promise<void> {
    const newestFirst = (await this.backups()).sort((a, b) => b.time - a.time);
    for (const { name } of newestFirst.slice(MAX_BACKUPS)) await this.databases.drop(name);
  }
}

function timeIn(name: string): number {
  return Number(name.split('_').at(-1));
}
