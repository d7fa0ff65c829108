import { z } from 'zod';

const text = z.string('is not set');
const address = (shape: RegExp, example: string) => text.regex(shape, `must be like ${example}`);
const whole = (least: number, most: number) =>
  text
    .refine((digits) => /^\d+$/.test(digits) && +digits >= least && +digits <= most, `must be ${least} to ${most}`)
    .transform(Number);
const WILDCARD = /^https?:\/\/\*\.[\w.-]+(:\d+)?\/?$/;
const postgresUrl = address(/^postgres(ql)?:\/\//, 'postgres://user:password@host:5432/database');
const origin = address(/^https?:\/\/[\w.-]+(:\d+)?\/?$/, 'https://app.example.com, with commas between origins');

export interface Config {
  DATABASE_URL: string;
  APPS_DATABASE_URL: string | undefined;
  REDIS_URL: string;
  MODEL: string;
  SANDBOX: 'docker' | 'e2b' | 'local';
  SANDBOX_ROOT: string | undefined;
  DOCKER_PUBLISH_ON: string | undefined;
  JWT_SECRET: string;
  HOST: string;
  PORT: number;
  PREVIEW_URL: string | undefined;
  SITES_URL: string | undefined;
  CUSTOM_DOMAINS: Map<string, string>;
  APP_ORIGINS: string[];
  ANTHROPIC_API_KEY: string;
  CONCURRENCY: number;
  DRAIN_SECONDS: number;
}

const variables: { [Name in keyof Config]: z.ZodType<Config[Name]> } = {
  DATABASE_URL: postgresUrl,
  APPS_DATABASE_URL: postgresUrl.optional(),
  REDIS_URL: address(/^rediss?:\/\//, 'redis://:password@host:6379'),
  MODEL: text.default('claude-sonnet-5-5'),
  SANDBOX: z.enum(['docker', 'e2b', 'local'], 'must be docker, e2b or local').default('docker'),
  SANDBOX_ROOT: text.optional(),
  DOCKER_PUBLISH_ON: z.ipv4("must be an IPv4 address of Docker's machine").optional(),

  JWT_SECRET: text.min(32, 'must be at least 32 characters, as from: openssl rand -hex 32'),
  HOST: text.default('127.0.0.1'),
  PORT: whole(1, 65_535).default(3000),
  PREVIEW_URL: address(WILDCARD, 'https://*.preview.example.com').optional(),
  SITES_URL: address(WILDCARD, 'https://*.example-sites.com').optional(),
  CUSTOM_DOMAINS: text
    .transform((list) =>
      list
        .trim()
        .toLowerCase()
        .split(/\s*,\s*/),
    )
    .pipe(z.array(address(/^[a-z\d.-]+=[a-z\d-]+$/, 'www.shop.example=shop, with commas between domains')))
    .transform((pairs) => new Map(pairs.map((pair) => pair.split('=') as [string, string])))
    .default(new Map()),
  APP_ORIGINS: text
    .transform((list) => list.trim().split(/\s*,\s*/))
    .pipe(z.array(origin))
    .default([]),

  ANTHROPIC_API_KEY: text,
  CONCURRENCY: whole(1, 1_000).default(4),
  DRAIN_SECONDS: whole(0, 86_400).default(120),
};

/** Each process names what it needs, so none has to hold another's secrets. A fault ends it, with a line for each. */
export function readConfig<Name extends keyof Config>(...names: Name[]): Pick<Config, Name> {
  const config: Record<string, unknown> = {};
  const faults = names.flatMap((name) => {
    const { data, error } = variables[name].safeParse(process.env[name] || undefined);
    config[name] = data;
    return error ? `${name} ${error.issues[0]?.message}` : [];
  });
  if (faults.length === 0) return config as Pick<Config, Name>;
  console.error(faults.join('\n'));
  process.exit(1);
}
