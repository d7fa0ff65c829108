create table users (
  id text primary key,
  name text not null,
  email text not null unique,
  role text not null,
  email_verified boolean not null,
  image text,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now()
);

create table uploads (
  id uuid primary key default gen_random_uuid(),
  owner_id text not null references users on delete cascade,
  name text not null,
  type text not null,
  visibility text not null check (visibility in ('private', 'members', 'public')),
  bytes bytea not null,
  created_at timestamptz not null default now()
);

create table outbox (
  id bigint generated always as identity primary key,
  recipient text not null,
  subject text not null,
  body text not null,
  created_at timestamptz not null default now()
);

-- The rest is Better Auth's own.
create table _auth (secret text not null);
insert into _auth values (gen_random_uuid()::text || gen_random_uuid());

create table _sessions (
  id text primary key,
  "userId" text not null references users on delete cascade,
  token text not null unique,
  "expiresAt" timestamptz not null,
  "ipAddress" text,
  "userAgent" text,
  "createdAt" timestamptz not null default now(),
  "updatedAt" timestamptz not null
);
create index on _sessions ("userId");

create table _accounts (
  id text primary key,
  "userId" text not null references users on delete cascade,
  "accountId" text not null,
  "providerId" text not null,
  password text,
  "accessToken" text,
  "refreshToken" text,
  "idToken" text,
  "accessTokenExpiresAt" timestamptz,
  "refreshTokenExpiresAt" timestamptz,
  scope text,
  "createdAt" timestamptz not null default now(),
  "updatedAt" timestamptz not null
);
create index on _accounts ("userId");

create table _verifications (
  id text primary key,
  identifier text not null,
  value text not null,
  "expiresAt" timestamptz not null,
  "createdAt" timestamptz not null default now(),
  "updatedAt" timestamptz not null default now()
);
create index on _verifications (identifier);
