import { z } from 'zod';
import { denialOf } from '../gates/gate.js';
import { readView } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import { SPENDING } from '../log/views.js';
import type { Actor } from '../protocol/events.js';
import type { Engine } from './engine.js';

/** Identifies the user for whom a command is called. */
export interface OnBehalfOf {
  /** The user who made the request. If you omit `actor`, the gates receive the actor of the project's latest run. */
  actor?: Actor;
}

export const onBehalfOfSchema: z.ZodObject = z.strictObject({ actor: z.object({ id: z.string() }).optional() });

/** Asks the gates about a command that runs the project's code, and throws their denial. */
export async function admitCommand(
  { parts: { gates, onError }, closing: { signal } }: Engine,
  log: ProjectLog,
  asked: { action: 'open_preview' | 'build' } | { action: 'publish'; slug: string },
  given: OnBehalfOf,
): Promise<void> {
  if (gates.length === 0) return;
  const [{ id: projectId, type: projectType }, latest] = await Promise.all([log.existing(), readView(log, SPENDING)]);
  const actor = given.actor ? { id: given.actor.id } : latest.actor;
  const request = { ...latest, ...asked, projectId, projectType, actor };
  const denial = await denialOf(gates, request, { signal, onError });
  if (denial) throw denial;
}
