import { z } from 'zod';
import { parse } from '../errors.js';
import { HOP_BY_HOP } from '../proxy/hop-by-hop.js';
import { originLike, PATTERN } from '../proxy/subdomains.js';

/** Options for `createPreviewProxy()`. */
export interface PreviewProxyOptions {
  /**
   * The URL pattern of previews, such as `http://*.localhost:3000` or `https://*.preview.example.com`. The `*` is
   * replaced with each project's `previewKey`.
   */
  url: string;
  /**
   * The origins of your pages that may show a preview in an iframe, such as `https://app.example.com`. If the list is
   * empty, no other origin can embed a preview.
   *
   * @defaultValue `[]`
   */
  origins?: readonly string[];
  /**
   * The names of extra request headers to forward to apps, even if your load balancer set them. If the list includes
   * `cookie`, apps also receive the cookies of their parent domains.
   *
   * @defaultValue `[]`
   */
  forwardHeaders?: readonly string[];
  /**
   * Called with errors from the store, the bus or the sandbox provider. Visitors never see the details of these errors.
   */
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
