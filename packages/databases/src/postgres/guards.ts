// What keeps an app's role to its own database, and to its share of the server.
import { BuildloopError, type DatabaseSession } from '@buildloop/core';
import { connectTo } from '../session.js';

/** Of each database and role that is made for an app. */
export const PREFIX = 'bl_app_';

/** "No right to connect", which comes only once a role has been let in. */
const PAST_THE_PASSWORD = '42501';

/** A server that trusts the address would let an app in under any name, the admin's too. */
export async function assertAsksForPasswords(appUrl: URL, pathname: string): Promise<void> {
  const code = await connectTo(Object.assign(new URL(appUrl), { password: 'wrong', pathname }).href).then(
    (session) => session.close(),
    (error) => error.cause?.code ?? Promise.reject(error),
  );
  if (code && code !== PAST_THE_PASSWORD) return;
  const message =
    'PostgreSQL lets roles in with no password, so one app could open every database. In pg_hba.conf, change "trust" to "scram-sha-256" on the host lines.';
  throw new BuildloopError('database_unavailable', message);
}

/**
 * PostgreSQL lets every role connect to a new database, and has no way to refuse just one. So that right passes from
 * everyone to the roles that are not apps'. A database that the admin does not own stays as it is.
 */
export async function closeOtherDatabases(admin: DatabaseSession): Promise<void> {
  await admin.query(`do $$
    declare db name; others text;
    begin
      perform pg_advisory_xact_lock(hashtext('${PREFIX}'));
      select string_agg(quote_ident(rolname), ', ') into others from pg_roles
        where rolcanlogin and not starts_with(rolname, '${PREFIX}');
      for db in select datname from pg_database
        where datallowconn and has_database_privilege('public', oid, 'connect') and pg_has_role(datdba, 'usage')
      loop
        execute format('grant connect on database %I to %s', db, others);
        execute format('revoke connect on database %I from public', db);
      end loop;
    end $$`);
}

/** A role can lift its own `statement_timeout`, so the limit is also kept from outside. */
export async function endLongStatements(admin: DatabaseSession, limitMs: number): Promise<void> {
  await admin.query(
    `select case when state = 'active' and state_change > now() - $2::interval * 4
       then pg_cancel_backend(pid) else pg_terminate_backend(pid) end
     from pg_stat_activity
     where starts_with(usename, $1) and state <> 'idle' and state_change < now() - $2::interval * 1.5`,
    [PREFIX, `${limitMs} ms`],
  );
}
