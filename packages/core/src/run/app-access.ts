import { isError } from '../checks/inspect.js';
import { locateErrors } from '../checks/locate-errors.js';
import { linesOf, verdictOf } from '../checks/report.js';
import type { AppAccess } from '../ports/app-browser.js';
import type { AppCheck } from '../ports/app-check.js';
import type { Inspector } from './inspector.js';
import type { RunWorkspace } from './run-workspace.js';

const SUMMARY = {
  working: 'The app works: its code loads, and its pages render with no errors.',
  unverified: "No errors were found, but the app's pages were not seen to work in a browser.",
  broken: 'The app does not work yet.',
};

interface AppAccessOptions {
  inspector: Inspector;
  checks: readonly AppCheck[];
  workspace: RunWorkspace;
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
      const inspection = await inspector.whole(checks, signal);
      const { status, reasons, warnings } = verdictOf(inspection);
      const hasWork = inspection.findings.some(({ severity }) => severity === 'warning');
      const summary =
        status !== 'broken' && hasWork ? 'The app loads, but put these right before you finish.' : SUMMARY[status];
      // A build that is still gaining files is not failing in the same way, though its first gap may be the same.
      const isGrowing = workspace.current.mirror.uncommitted.some(
        (path) => !workspace.ledger.state.files.tree.has(path),
      );
      return { isError: status === 'broken' && !isGrowing, output: [summary, ...reasons, ...warnings].join('\n') };
    },
  };
}
