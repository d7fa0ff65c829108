import { BuildloopError, type Client, createClient, type ErrorCode } from '@buildloop/core/client';
import { accessKey } from './access-key.js';

// A browser gives a host only six HTTP connections, which six tabs' event streams would use up.
export const client: Client = createClient({ url: '/vibe', token: accessKey, transport: 'websocket' });

/** Reads one of the playground's own routes. */
export async function getJson<Body>(path: string): Promise<Body> {
  const response = await fetch(path, { headers: { authorization: `Bearer ${accessKey()}` } });
  if (response.ok) return response.json();
  const code = response.status === 403 ? 'forbidden' : 'network_error';
  throw new BuildloopError(code, `The playground answered with status ${response.status}.`);
}

export function hasCode(error: unknown, code: ErrorCode): boolean {
  return error instanceof BuildloopError && error.code === code;
}

export function messageOf(error: Error): string {
  // The client's own advice is for programmers.
  if (hasCode(error, 'network_error')) return 'The playground cannot be reached. Is npm start still running?';
  // The lines after the first are the log, which the preview's pane shows.
  return hasCode(error, 'preview_failed') ? error.message.replace(/\n.*/s, '') : error.message;
}
