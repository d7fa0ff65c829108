/** Maps preview keys to origins and back, by a pattern such as `https://*.preview.example.com`. */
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
    const name = host?.toLowerCase().replace(/\.?(:\d*)?$/, '');
    return name?.endsWith(this.suffix) ? name.slice(0, -this.suffix.length) : undefined;
  }
}
