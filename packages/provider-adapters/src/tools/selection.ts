import { z } from 'zod';
import { invalidInput } from '../check-input.js';
import { safeNames } from './safe-names.js';

/**
 * Options that both `fromAiSdkTools()` and `mcpTools()` accept. In each list, use the tools' original names, without
 * `prefix`. A name that matches no tool throws `invalid_input`.
 */
export interface OutsideToolOptions {
  /**
   * The names of the tools to include.
   *
   * @defaultValue All tools
   */
  only?: readonly string[];
  /** A prefix for each tool's name, such as `github_`, to avoid clashes with other tools. */
  prefix?: string;
  /**
   * The names of the tools that have no side effects, or `true` for all tools. Only read-only tools can be called in
   * plan mode and by researchers. If a worker crashes during a read-only call, the call is run again.
   *
   * @defaultValue `false`
   */
  readOnly?: boolean | readonly string[];
  /**
   * The names of the tools whose calls the user must approve, or `true` for all tools.
   *
   * @defaultValue `false`
   *
   * @remarks An AI SDK tool's own `needsApproval` setting also applies.
   */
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
