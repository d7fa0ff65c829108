import { z } from 'zod';
import { invalidInput } from '../check-input.js';
import { safeNames } from './safe-names.js';

/** Each list holds the tools' own names, without `prefix`. */
export interface OutsideToolOptions {
  /** The tools to take. Default: all. */
  only?: readonly string[];
  /** Put before each name, such as `github_`, to keep it apart from other tools. */
  prefix?: string;
  /**
   * The tools that you know to change nothing, or `true` for all. Only these can be called in plan mode and by
   * researchers, and they are run again after a crash. Default: none.
   */
  readOnly?: boolean | readonly string[];
  /** The tools whose calls the user must approve, or `true` for all. Default: none. */
  needsApproval?: boolean | readonly string[];
}

export interface Selected {
  ownName: string;
  /** What the model calls it. */
  name: string;
  readOnly: boolean;
  needsApproval: boolean;
}

const names = z.array(z.string());
const allOrSome = z.union([z.boolean(), names], 'must be true, false or a list of names').optional();

export const selectionShape: Record<keyof OutsideToolOptions, z.ZodType> = {
  only: names.optional(),
  prefix: z
    .string()
    .regex(/^([a-z_][\w-]{0,31})?$/i, 'must be up to 32 letters, digits, _ or -, and start with a letter or _')
    .optional(),
  readOnly: allOrSome,
  needsApproval: allOrSome,
};

/** A name that matches no tool is refused: a slip in `needsApproval` would otherwise let the tool run unasked. */
export function select(what: string, offered: string[], options: OutsideToolOptions): Selected[] {
  const { only, prefix = '', readOnly, needsApproval } = options;
  for (const [option, listed] of Object.entries({ only, readOnly, needsApproval })) {
    const unknown = typeof listed === 'object' ? listed.find((name) => !offered.includes(name)) : undefined;
    if (unknown === undefined) continue;
    throw invalidInput(what, `${option}: there is no tool named "${unknown}". The tools are: ${offered.join(', ')}.`);
  }
  const taken = offered.filter((ownName) => only?.includes(ownName) ?? true);
  return [...safeNames(taken, prefix)].map(([ownName, name]) => ({
    ownName,
    name,
    readOnly: covers(readOnly, ownName),
    needsApproval: covers(needsApproval, ownName),
  }));
}

function covers(choice: boolean | readonly string[] | undefined, name: string): boolean {
  return typeof choice === 'object' ? choice.includes(name) : choice === true;
}
