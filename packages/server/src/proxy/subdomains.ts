import { z } from 'zod';

export const PATTERN: RegExp = /^https?:\/\/\*(\.[a-z0-9-]+)+(:\d+)?\/?$/i;

export function originLike(shape: RegExp, example: string): z.ZodType<string, string> {
  return z
    .string()
    .refine((url) => shape.test(url) && URL.canParse(url.replace('*', 'a')), `must be like ${example}, with no path`)
    .transform((url) => new URL(url).origin);
}

/** A Host header's name, without its port or a final dot. */
export function hostnameIn(host: string | undefined): string | undefined {
  return host?.toLowerCase().replace(/\.?(:\d*)?$/, '');
}

/** Maps preview keys, or slugs, to origins and back, by a pattern such as `https://*.preview.example.com`. */
export class Subdomains {
  private readonly pattern: string;
  private readonly suffix: string;

  constructor(pattern: string) {
    this.pattern = pattern;
    this.suffix = new URL(pattern).hostname.slice('*'.length);
  }

  originOf(key: string): string {
    return this.pattern.replace('*', () => key);
  }

  /** What stands in place of the `*`, be it a key or not. The port is ignored, since a load balancer may change it. */
  keyIn(host: string | undefined): string | undefined {
    const name = hostnameIn(host);
    return name?.endsWith(this.suffix) ? name.slice(0, -this.suffix.length) : undefined;
  }
}
