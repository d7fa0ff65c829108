export interface QueryResult {
  /** One that repeats a name gets a number, as `id_2`. */
  columns: string[];
  /** Booleans, JSON and numbers that fit are themselves. Any other value is the text that PostgreSQL gives for it. */
  rows: Record<string, unknown>[];
}

/** One connection, with the rights that the app has. */
export interface DatabaseSession {
  /**
   * Runs exactly one statement. What PostgreSQL refuses throws `query_failed`, with a `cause` that has its `position` if it
   * gave one. A result of over 64 MB throws `too_large`.
   */
  query(sql: string, values?: unknown[]): Promise<QueryResult>;
  /** Rolls back a transaction that is open. It never rejects. */
  close(): Promise<void>;
}

/**
 * The PostgreSQL databases of apps. A name is up to 50 lower-case letters, digits and underscores. When a database cannot
 * be reached, each call throws `database_unavailable`.
 */
export interface DatabaseProvider {
  /** Whether its URLs name 127.0.0.1, which only a sandbox on this machine can be given a way to. */
  readonly isLocal: boolean;
  /**
   * Makes an empty database unless it exists. Its URL opens no other, and stays the same until `close`. With `isLive`,
   * a server on each node uses it, and two during a release, so it needs several times as many connections.
   */
  open(name: string, options?: { isLive: boolean }): Promise<string>;
  /** Throws `not_found` if there is none. */
  connect(name: string): Promise<DatabaseSession>;
  /**
   * Copies a database that may be in use, as it is at one moment. The copy takes the place of any `to`, whole or not at
   * all, under the same URL. Throws `not_found` if there is no `from`.
   */
  copy(from: string, to: string): Promise<void>;
  /** Succeeds if there is none. */
  drop(name: string): Promise<void>;
  /** The names that begin with `prefix`, in any order. */
  list(prefix: string): Promise<string[]>;
  close(): Promise<void>;
}
