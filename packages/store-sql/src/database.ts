import type { ColumnType, Kysely, RawBuilder, SelectQueryBuilder } from 'kysely';

/** PostgreSQL's driver gives a `bigint` as a string. */
type Counter = ColumnType<number | string, number, number>;
type Bytes = ColumnType<Uint8Array | ArrayBuffer, Buffer, Uint8Array | ArrayBuffer>;

/** Times are in milliseconds since 1970. */
export interface Tables {
  /** One row. No release may change this table, since every release reads it first. */
  buildloop_format: { version: number };
  buildloop_projects: {
    id: string;
    type: string;
    title: string | null;
    /** JSON. */
    metadata: string;
    seq: Counter;
    active_run_id: string | null;
    sandbox_id: string | null;
    preview_key: string;
    created_at: number;
    updated_at: number;
    used_at: number;
    due_at: number | null;
    epoch: Counter;
    /** Null once released. */
    lease_expires_at: number | null;
  };
  /** One row: the highest epoch of a deleted project, so that no old lease fits a new project with the same id. */
  buildloop_retired: { epoch: Counter };
  /** `body` is JSON as text, because `jsonb` refuses NUL. */
  buildloop_entries: { project_id: string; seq: Counter; type: string; body: string };
  buildloop_snapshots: { project_id: string; name: string; seq: Counter; bytes: Bytes };
  buildloop_blobs: { hash: string; bytes: Bytes };
  /** Which project holds which blob. */
  buildloop_holdings: { project_id: string; hash: string };
  /** The same, for as long as a release is kept. */
  buildloop_release_holdings: { project_id: string; release_id: string; hash: string };
  buildloop_slugs: { slug: string; project_id: string };
  /** `body` is a line, as JSON. */
  buildloop_site_log: { project_id: string; seq: Counter; body: string };
}

export type Db = Kysely<Tables>;

/** All that differs between the databases' SQL. */
export interface Flavor {
  /** The database's clock. */
  now: RawBuilder<number>;
  /** A column type for text that sorts by its UTF-8 bytes. */
  keyType: RawBuilder<unknown>;
  bytesType: RawBuilder<unknown>;
  /** Gives a row if `buildloop_format` exists. */
  findFormatTable: RawBuilder<unknown>;
  /** Makes a query lock its rows until the transaction ends. */
  lockRows<Table extends keyof Tables, Row>(
    query: SelectQueryBuilder<Tables, Table, Row>,
  ): SelectQueryBuilder<Tables, Table, Row>;
  /** Takes a lock on the whole database's `schema` or `blobs` until the transaction ends. */
  lock(db: Db, what: 'schema' | 'blobs', mode: 'shared' | 'exclusive'): Promise<void>;
}

/** What a query needs. For one that writes, `db` is a transaction. */
export interface Database extends Flavor {
  db: Db;
}

export interface Advice {
  message: string;
  /** False if nothing will change until someone acts on the message. */
  retryable: boolean;
}

export interface Backend {
  flavor: Flavor;
  /** Connects and migrates. A failure leaves nothing open. */
  open(): Promise<Db>;
  /** Words for the user on a driver's error. Its `code` is empty if it has none. */
  explain(reason: string, code: string): Advice;
}
