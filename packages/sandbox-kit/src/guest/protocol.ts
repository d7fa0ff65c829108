import type { ProjectLink, ScanOptions } from '@buildloop/core';

export interface SpawnRequest {
  call: 'spawn';
  command: string;
  env: Record<string, string>;
  marker: string;
  /** Set for a dev server. */
  server?: { adopt: boolean };
}

/** Each request and each reply is one line of JSON, with the request's `id`. Bytes are in base64. */
export type Request =
  | { call: 'realPaths'; paths: string[] }
  | { call: 'readFiles'; paths: string[]; maxBytes: number }
  | { call: 'writeFiles'; files: { path: string; bytes: string; mode?: number }[] }
  | { call: 'writeLinks'; links: ProjectLink[] }
  | { call: 'deleteFiles'; paths: string[] }
  | ({ call: 'scan' } & ScanOptions)
  | SpawnRequest
  /** Ends what has a marker that starts with this one, and what is in the leader's group. */
  | { call: 'kill'; marker: string; leader?: number };

/** What a spawn says before its result. */
export type Notice = { started: { marker: string; leader: number } } | { output: string };

/** A spawn's result. */
export type Ending = { code: number; outOfMemory: boolean } | { takenOver: true };

/** Under the longest string that V8 can hold, and over the largest batch that the engine asks for. */
export const MAX_LINE_CHARS = 200_000_000;
