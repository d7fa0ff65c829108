import type { AppCheck, AppCheckContext, AppProblem, Exposure, ServerFindings } from '../ports/app-check.js';
import { MIGRATIONS_FOLDER } from '../ports/project-paths.js';
import type { FlowStep } from '../protocol/verdict.js';
import { head } from '../text/clip.js';
import { type Renderer, renderingFrom } from './page-checks.js';
import { toldOnce } from './report.js';

const SHOWN_CHARS = 60;

const NO_NEW_USER: AppProblem = {
  message:
    "The checks could not sign up a new user with the flows' steps, so they did not test that one user's data is hidden from other users.",
  severity: 'note',
};

/** A saved flow that has passed. */
export interface PassedFlow extends ServerFindings {
  steps: FlowStep[];
}

/** Finds what keeps a backend's code from loading, and a database that a new one would not be like. */
export const apiCheck: AppCheck = {
  name: 'api',
  everyStep: true,
  async run(context) {
    const { backend, isMidBuild } = context;
    if (!backend) return 'skipped';
    const problems = (await backend.load()).filter(({ isUnwritten }) => !(isUnwritten && isMidBuild));
    const ahead = backend.schemaAhead.map((name) => {
      const message =
        'The database has had this migration, and the file is gone, as after a revert. A fork or a published app would lack what it made. If the app uses that, write the file again: its text is in the table _migrations.';
      return toldOnce({ path: `${MIGRATIONS_FOLDER}/${name}`, message }, context);
    });
    return [...problems, ...ahead];
  },
};

/** Finds what the server threw while pages were opened and controls pressed. It explains what those pages then did. */
export function requestsCheck(render: Renderer): AppCheck {
  return {
    name: 'requests',
    run: async (context) => (context.backend && (await renderingFrom(render, context))?.serverErrors) ?? 'skipped',
  };
}

/** Warns of each read that gives one user's rows to a new user or a stranger, unless a flow expects them there. */
export function privacyCheck(passedFlows: (context: AppCheckContext) => Promise<PassedFlow[]>): AppCheck {
  return {
    name: 'privacy',
    async run(context) {
      const flows = context.backend ? await passedFlows(context) : [];
      if (flows.length === 0) return 'skipped';
      const found = flows.flatMap(({ steps, exposures = [] }) => exposures.flatMap((each) => judged(each, steps)));
      // What a flow expects of one row goes for all that are written alike, and for each one's own page.
      const meant = found.filter(({ isExpected }) => isExpected);
      const isMeant = ({ read, write, flags, to }: Exposure): boolean =>
        meant.some(
          (each) =>
            each.write === write &&
            each.flags === flags &&
            each.to === to &&
            (each.read === read || read.includes('/:id')),
        );
      const leaks = new Map(found.filter((each) => !isMeant(each)).map((each) => [each.read + each.write, each]));
      return [
        ...[...leaks.values()].map(warningOf),
        ...(flows.some(({ lacksNewUser }) => lacksNewUser) ? [NO_NEW_USER] : []),
      ];
    },
  };
}

/** An exposure counts only for what a visitor typed. It is expected if another visitor then looks for that. */
function judged(exposure: Exposure, steps: FlowStep[]): (Exposure & { isExpected: boolean })[] {
  let visitor: string | undefined;
  const byVisitor = steps.map((step) => {
    if (step.action === 'as') visitor = step.value;
    return { ...step, visitor };
  });
  const typed = byVisitor.filter(
    ({ action, value = '' }) => action === 'fill' && exposure.values.includes(value.trim()),
  );
  const overlaps = (a = '', b = ''): boolean =>
    Boolean(a && b) && (a.toLowerCase().includes(b.toLowerCase()) || b.toLowerCase().includes(a.toLowerCase()));
  const isLookedFor = byVisitor.some(
    ({ action, target, visitor }) =>
      action === 'expect' && typed.some((fill) => fill.visitor !== visitor && overlaps(target, fill.value)),
  );
  const values = typed.map(({ value = '' }) => value);
  return typed.length > 0 ? [{ ...exposure, values, isExpected: isLookedFor && exposure.wasSeenInFlow }] : [];
}

function warningOf({ read, write, to, values: [value = ''] }: Exposure): AppProblem {
  const who = to === 'stranger' ? 'a stranger who is not signed in' : 'any new user';
  const message =
    `${read} gives ${who} what another user sent with ${write}, such as ${JSON.stringify(head(value, SHOWN_CHARS))}. ` +
    "If that is private, filter by the user's id, require a role, or leave it out. " +
    `If it is meant to be shared, save a flow in which ${to === 'stranger' ? 'a signed-out visitor' : 'a second user'} expects it.`;
  return { message, severity: 'warning', inconclusive: true };
}
