/** The result of one SQL statement. */
interface QueryResult {
  /** The column names, in order. A repeated name gets a number, such as `id_2`. */
  columns: string[];
  /**
   * The rows, each keyed by column name. Booleans, JSON and numbers that fit a JavaScript number keep their type. Every
   * other value is a string in PostgreSQL's text format.
   */
  rows: Record<string, unknown>[];
}

/** One connection to an app's database, with the same privileges as the app. */
export interface DatabaseSession {
  /**
   * Runs exactly one statement. If PostgreSQL rejects the statement, throws `query_failed` with a `cause` that includes
   * PostgreSQL's `position`, if there is one. Throws `too_large` if the result is over 64 MB.
   */
  query(sql: string, values?: unknown[]): Promise<QueryResult>;
  /** Rolls back any open transaction and ends the session. The method never rejects. */
  close(): Promise<void>;
}

/**
 * Manages the PostgreSQL databases of apps. A database name has up to 50 lower-case letters, digits and underscores. If
 * a database is unreachable, each method throws `database_unavailable`.
 */
export interface DatabaseProvider {
  /** Whether the provider's URLs point to 127.0.0.1. Only sandboxes on the same machine can reach such a database. */
  readonly isLocal: boolean;
  /**
   * Creates an empty database if it does not exist, and returns its connection URL. The URL must grant access to no
   * other database, and must stay the same until `close()`. `isLive` marks a published site's database, which needs
   * several times as many connections: each node runs one server for the site, and two during a release.
   */
  open(name: string, options?: { isLive: boolean }): Promise<string>;
  /** Opens a session on a database. Throws `not_found` if the database does not exist. */
  connect(name: string): Promise<DatabaseSession>;
  /**
   * Copies a consistent snapshot of the database `from`, which may be in use, to the database `to`. If `to` exists, the
   * copy replaces it atomically and keeps its URL. Throws `not_found` if `from` does not exist.
   */
  copy(from: string, to: string): Promise<void>;
  /** Deletes a database. The method succeeds if the database does not exist. */
  drop(name: string): Promise<void>;
  /** Returns the names of the databases that start with `prefix`, in any order. */
  list(prefix: string): Promise<string[]>;
  /** Closes the provider and its connections. */
  close(): Promise<void>;
}
