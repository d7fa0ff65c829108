import type { Advice } from './database.js';

const setTls = (settings: string): string => `replace the URL's TLS settings with \`${settings}\``;
const UNCHECKED = `${setTls('sslmode=no-verify')}, which encrypts the connection but lets anyone on the network impersonate the server`;

/**
 * Mistakes in the set-up, each known by its code from Node or PostgreSQL, or by its words where the code says too little.
 * The first that matches counts.
 */
const MISTAKES: [RegExp, string][] = [
  [
    /^(DEPTH_ZERO_SELF_SIGNED_CERT|SELF_SIGNED_CERT_IN_CHAIN|UNABLE_TO_(VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT))/,
    "The server's certificate is not from an authority that is trusted here. Unlike psql, the pg driver checks that for sslmode=require too. " +
      `Get your provider's CA certificate, and ${setTls('sslmode=verify-full&sslrootcert=CA_FILE')}. If there is none, ${UNCHECKED}.`,
  ],
  [
    /^ERR_TLS_CERT_ALTNAME_INVALID/,
    "The server's certificate is for another host. Use a host name that the certificate lists. " +
      `To check only who signed it, ${setTls('uselibpqcompat=true&sslmode=verify-ca&sslrootcert=CA_FILE')}.`,
  ],
  [
    /^CERT_(HAS_EXPIRED|NOT_YET_VALID)/,
    `The server's certificate or its CA certificate has expired or is not valid yet. Have it renewed, or correct this machine's clock. Until then, ${UNCHECKED}.`,
  ],
  [
    /^ENOENT .*open 'system'/,
    `The pg driver treats sslrootcert=system as a file name. To use the certificate authorities that Node trusts, ${setTls('sslmode=verify-full')}.`,
  ],
  [
    /^(ENOENT|EACCES|EISDIR) \1:/,
    "The URL's sslrootcert, sslcert and sslkey must be files that this process can read.",
  ],
  [
    /server does not support SSL/,
    `The server has no TLS, and the pg driver never falls back to plain text. Turn TLS on there, or on a network that you trust, ${setTls('sslmode=disable')}.`,
  ],
  [
    /requires a valid client certificate/,
    "The server wants a client certificate. Name its files in the URL's sslcert and sslkey.",
  ],
  [
    // Hosted services and poolers have words of their own for it.
    /pg_hba\.conf.*(no encryption|SSL off)|connection is insecure|SSL (connection is )?required/i,
    `The server refuses this connection without TLS, so ${setTls('sslmode=verify-full')}. If it still refuses, have it allow this machine and user.`,
  ],
  [
    /pg_hba\.conf/,
    "Have the server allow this machine, user and database, in pg_hba.conf or your provider's settings.",
  ],
  [/^28P01|client password must be/, "Check the URL's user and password. The password must be percent-encoded."],
  [/^3D000/, 'Create the database, or correct its name in the URL.'],
  [/^42501/, "Grant the URL's user the right to create tables in its schema, and to use those that are there."],
  [/^3F000/, 'Create the schema that search_path names, and grant the user the right to use it.'],
];

/** What to do about an error of the pg driver's. */
export function adviceFor(reason: string, code: string): Advice {
  const fix = MISTAKES.find(([sign]) => sign.test(`${code} ${reason}`))?.[1];
  return { message: fix ?? 'Check the URL, and that the server is up.', retryable: fix === undefined };
}
