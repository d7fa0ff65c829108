import { z } from 'zod';

/** Where a JSX element begins. */
export interface SourceLocation {
  /** From the project's root. */
  path: string;
  /** From 1, as is `column`. */
  line: number;
  column?: number;
}

/** An element that the user has picked in the preview. The app's page reports it, so all of it is untrusted. */
export interface Selection extends Partial<SourceLocation> {
  /** Such as `button`. */
  tag?: string;
  /** The start of what it says: up to 500 characters. */
  text?: string;
  /** The address of its page, such as `/plants`. */
  page?: string;
  /** Where the components around it are used, innermost first. A shared button's own location does not say which one is meant. */
  usedAt?: SourceLocation[];
}

/** What a page posts to its preview's frame, to let the user pick an element or to end that. */
export type PickRequest = { type: 'buildloop:pick' } | { type: 'buildloop:stop_picking' };

/** What a preview behind the proxy posts to the page that frames it. The app can post the same, so check all of it. */
export type PickReport =
  /** A page has loaded in which elements can be picked. */
  | { type: 'buildloop:can_pick' }
  | { type: 'buildloop:pick_cancelled' }
  | {
      type: 'buildloop:picked';
      selection: Selection;
      /** In the frame's own pixels. */
      box: { x: number; y: number; width: number; height: number };
      /** The run of text that was pointed at, for `files.editText()`. */
      words?: string;
      fontSize: number;
    };

const location = {
  path: z
    .string()
    .min(1)
    .max(1_024)
    .refine((path) => !/^\/|(?:^|\/)\.\.(?:\/|$)|[\\\p{Cc}\p{Cs}]/u.test(path), 'must be a path inside the project'),
  line: z.int().min(1),
  column: z.int().min(1).optional(),
};

/** Checks a selection that arrived as JSON. */
export const selectionSchema: z.ZodType<Selection> = z
  .strictObject({
    ...location,
    tag: z.string().regex(/^[a-z][\w.:-]{0,63}$/i, 'must be the name of an element'),
    text: z.string().max(500),
    page: z.string().max(500),
    usedAt: z.array(z.strictObject(location)).max(5),
  })
  .partial();
