import type { ProjectLog } from '../log/project-log.js';
import type { DatabaseProvider } from '../ports/database.js';
import { BuildloopError } from '../protocol/errors.js';
import { ProjectData } from './project-data.js';

/** The databases of all of an orchestrator's projects. */
export class AppDatabases {
  private readonly provider: DatabaseProvider;
  /** Set if the store ends with the orchestrator, after which nobody could ask for these. */
  private readonly temporary?: Set<string>;

  constructor(provider: DatabaseProvider, { areTemporary }: { areTemporary: boolean }) {
    this.provider = provider;
    this.temporary = areTemporary ? new Set() : undefined;
  }

  of(log: ProjectLog): ProjectData {
    return new ProjectData(log, this.provider, (name) => this.temporary?.add(name));
  }

  /** Drops a project's databases, by the name of its preview's. */
  async dropAll(name: string): Promise<void> {
    for (const each of await this.provider.list(name)) await this.provider.drop(each);
    this.temporary?.delete(name);
  }

  async close(): Promise<void> {
    try {
      for (const name of this.temporary ?? []) await this.dropAll(name);
    } finally {
      await this.provider.close();
    }
  }
}

/** For a project that has a backend. */
export function dataOf(databases: AppDatabases | undefined, log: ProjectLog): ProjectData {
  if (databases) return databases.of(log);
  throw lacksDatabases();
}

export function lacksDatabases(): BuildloopError {
  const message = 'The project has a backend, so the orchestrator needs the databases option.';
  return new BuildloopError('database_unavailable', message);
}
