-- The tables that format 1 has on PostgreSQL. It stands for users' data, so never edit it.
create table buildloop_format (version integer primary key);
create table buildloop_projects (
  id text collate "C" not null primary key,
  type text not null,
  seq bigint not null,
  active_run_id text,
  sandbox_id text,
  preview_key text not null unique,
  created_at double precision not null,
  updated_at double precision not null,
  due_at double precision,
  epoch bigint not null,
  lease_expires_at double precision
);
create index buildloop_projects_due on buildloop_projects (due_at) where due_at is not null;
create table buildloop_retired (epoch bigint primary key);
create table buildloop_entries (
  project_id text collate "C" not null references buildloop_projects on delete cascade,
  seq bigint not null,
  type text not null,
  body text not null,
  primary key (project_id, seq)
);
create index buildloop_entries_type on buildloop_entries (project_id, type, seq);
create table buildloop_blobs (hash text collate "C" not null primary key, bytes bytea not null);
create table buildloop_holdings (
  project_id text collate "C" not null references buildloop_projects on delete cascade,
  hash text collate "C" not null references buildloop_blobs on delete cascade,
  primary key (project_id, hash)
);
create index buildloop_holdings_hash on buildloop_holdings (hash);
