import { BuildloopError } from '@buildloop/core';
import { z } from 'zod';

/** Limits that apply to each app's database. */
export interface DatabaseLimits {
  /**
   * The maximum number of simultaneous connections to one database.
   *
   * @defaultValue `20`
   *
   * @remarks With `postgresDatabases()`, the database of a published site allows four times this number.
   */
  maxConnections?: number;
  /**
   * How long one statement may run, and how long a transaction may stay idle, in milliseconds.
   *
   * @defaultValue `30_000` (30 seconds)
   *
   * @remarks With `localDatabases()`, a whole transaction is also limited to ten times this value.
   */
  statementTimeoutMs?: number;
}

export const limitsShape: { [Name in keyof DatabaseLimits]-?: z.ZodDefault<z.ZodInt> } = {
  maxConnections: z.int().min(1).max(10_000).default(20),
  statementTimeoutMs: z.int().min(100).max(86_400_000).default(30_000),
};

export function checked<Settings>(factory: string, schema: z.ZodType<Settings>, options: unknown): Settings {
  const { data, error } = schema.safeParse(options);
  if (data) return data;
  const problems = error?.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new BuildloopError('invalid_input', `Invalid input to ${factory}. ${problems?.join('\n')}`);
}

/** Such a name is safe in SQL, in a URL and as a folder's. */
export const NAME: RegExp = /^[a-z0-9_]{1,50}$/;

export function checkNames(...names: string[]): void {
  const bad = names.find((name) => !NAME.test(name));
  if (bad === undefined) return;
  const message = `${JSON.stringify(bad)} is not a valid database name. Use up to 50 lower-case letters, digits and underscores.`;
  throw new BuildloopError('invalid_input', message);
}
