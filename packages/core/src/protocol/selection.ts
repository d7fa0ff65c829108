import { z } from 'zod';

/** The position in the source code at which a JSX element starts. */
export interface SourceLocation {
  /** The file's path, relative to the project's root. */
  path: string;
  /** The line number, counting from 1. */
  line: number;
  /** The column number, counting from 1. */
  column?: number;
}

/** An element that the user picked in the preview. The app's page reports these values, so treat them as untrusted. */
export interface Selection extends Partial<SourceLocation> {
  /** The element's tag name, such as `button`. */
  tag?: string;
  /** The start of the element's text, up to 500 characters. */
  text?: string;
  /** The path of the page that contains the element, such as `/plants`. */
  page?: string;
  /**
   * The locations at which the enclosing components are used, innermost first. They identify which use of a shared
   * component, such as a button, the user picked.
   */
  usedAt?: SourceLocation[];
}

/** A message that your page posts to the preview's iframe to start or stop picking an element. */
export type PickRequest = { type: 'buildloop:pick' } | { type: 'buildloop:stop_picking' };

/**
 * A message that a preview behind the proxy posts to its parent page. The app can post the same messages, so validate
 * every field.
 */
export type PickReport =
  | {
      /** The preview has loaded a page in which elements can be picked. */
      type: 'buildloop:can_pick';
    }
  | {
      /** The user cancelled picking. */
      type: 'buildloop:pick_cancelled';
    }
  | {
      /** The user picked an element. */
      type: 'buildloop:picked';
      /** The picked element. */
      selection: Selection;
      /** The element's bounding box, in the iframe's own pixels. */
      box: { x: number; y: number; width: number; height: number };
      /** The piece of text that the user pointed at. Pass it as `from` to `files.editText()`. */
      words?: string;
      /** The font size of the picked text, in pixels. */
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

/** A zod schema that validates a `Selection` received as JSON. */
export const selectionSchema: z.ZodType<Selection> = z
  .strictObject({
    ...location,
    tag: z.string().regex(/^[a-z][\w.:-]{0,63}$/i, 'must be the name of an element'),
    text: z.string().max(500),
    page: z.string().max(500),
    usedAt: z.array(z.strictObject(location)).max(5),
  })
  .partial();
