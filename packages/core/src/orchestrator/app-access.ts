import { isError } from '../checks/inspect.js';
import { locateErrors } from '../checks/locate-errors.js';
import { linesOf, verdictOf } from '../checks/report.js';
import type { AppAccess } from '../ports/app-browser.js';
import type { AppCheck } from '../ports/app-check.js';
import type { Workspace } from '../ports/workspace.js';
import type { Inspector } from './inspector.js';

const SUMMARY = {
  working: 'The app works: its code loads, and its pages render with no errors.',
  unverified: "No errors were found, but the app's pages could not be run to the end in a browser.",
  broken: 'The app does not work yet.',
};

export interface AppAccessOptions {
  inspector: Inspector;
  checks: readonly AppCheck[];
  workspace: Workspace;
  signal: AbortSignal;
}

/** The app, as the tools of one step get it. */
export function appAccess({ inspector, checks, workspace, signal }: AppAccessOptions): AppAccess {
  return {
    async ready() {
      const { findings } = await inspector.whole(
        checks.filter(({ everyStep }) => everyStep),
        signal,
      );
      const errors = linesOf(findings.filter(isError));
      if (errors.length > 0) throw new Error(['The app does not load.', ...errors].join('\n'));
      return inspector.address;
    },
    describe: async (errors) => linesOf(await locateErrors(errors, { workspace, signal })),
    async check() {
      const { status, reasons, warnings } = verdictOf(await inspector.whole(checks, signal));
      const rest = warnings.length > 0 ? ['Warnings:', ...warnings] : [];
      return { isBroken: status === 'broken', output: [SUMMARY[status], ...reasons, ...rest].join('\n') };
    },
  };
}
