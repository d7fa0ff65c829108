import { isIP } from 'node:net';

const DEFAULT_PORT = 6379;

/** Where Redis is and how to log in, as ioredis takes them. */
export interface Address {
  host: string;
  port: number;
  db: number;
  username: string;
  password: string;
  tls?: { servername?: string };
}

/** Gives nothing unless all of the URL is understood. ioredis would take any text for a host, and a query for options. */
export function parseAddress(url: string): Address | undefined {
  try {
    const { protocol, hostname, port, pathname, search, hash, username, password } = new URL(url);
    if (!/^rediss?:$/.test(protocol) || !hostname || !/^(\/\d{0,9})?$/.test(pathname) || search || hash)
      return undefined;
    const host = hostname.replace(/^\[|\]$/g, '');
    return {
      host,
      port: Number(port || DEFAULT_PORT),
      db: Number(pathname.slice(1)),
      username: decodeURIComponent(username),
      password: decodeURIComponent(password),
      // Hosted services route by the server's name, which Node does not send unless it is told to.
      ...(protocol === 'rediss:' && { tls: isIP(host) ? {} : { servername: host } }),
    };
  } catch {
    return undefined;
  }
}
