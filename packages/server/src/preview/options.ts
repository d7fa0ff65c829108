import { z } from 'zod';
import { parse } from '../errors.js';
import { HOP_BY_HOP } from '../proxy/hop-by-hop.js';
import { originLike, PATTERN } from '../proxy/subdomains.js';

export interface PreviewProxyOptions {
  /** Such as `http://*.localhost:3000` or `https://*.preview.example.com`. The `*` is the project's `previewKey`. */
  url: string;
  /** The host's own pages, which may frame a preview. Without any, only the preview itself may. */
  origins?: readonly string[];
  /** More request headers that apps may get, whoever set them. With `cookie`, apps get their parent domains' cookies too. */
  forwardHeaders?: readonly string[];
  /** Gets the faults of the store, the bus or the sandbox provider, of which a visitor is told nothing. */
  onError?(error: unknown): void;
}

// Stricter than a URL, since it is written into a policy, where `;` and `,` have meanings.
const ORIGIN = /^https?:\/\/(\*\.)?[a-z0-9_-]+(\.[a-z0-9_-]+)*(:\d+)?\/?$/i;
const SET_BY_PROXY = [...HOP_BY_HOP, 'host', 'expect'];

const schema = z.strictObject({
  url: originLike(PATTERN, 'https://*.preview.example.com'),
  origins: z.array(originLike(ORIGIN, 'https://app.example.com')).default([]),
  forwardHeaders: z
    .array(
      z
        .string()
        .toLowerCase()
        .regex(/^[a-z0-9_-]+$/, 'must be the name of a header')
        .refine((name) => !SET_BY_PROXY.includes(name), 'is a header that the proxy sets itself'),
    )
    .default([]),
  onError: z
    .custom<(error: unknown) => void>((value) => typeof value === 'function', 'must be a function')
    .default(() => () => {}),
});

/** Fills in the defaults and normalises the rest, or throws `invalid_input` with the name of the field. */
export function checkOptions(options: PreviewProxyOptions): Required<PreviewProxyOptions> {
  return parse(schema, options, 'input to createPreviewProxy()');
}
