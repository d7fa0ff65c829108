import { relative } from 'node:path';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Slowest first. A fresh clone has no timings, and Vitest would go by a file's size. */
const SLOW = [
  /^test\/docker-|^packages\/sandbox-docker\//,
  /^test\/(?:.*-apps|app-checks|verdicts|installing|mobile|(?:playground|publish)-backend|playground|terminal-example)\./,
  /^test\//,
  /^packages\/(?:browser-check|sandbox-)/,
];

/** Starts the long suites first, so that no core is idle while the last of them ends. */
export class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) => {
      const index = SLOW.findIndex((pattern) => pattern.test(relative(this.ctx.config.root, moduleId)));
      return index < 0 ? SLOW.length : index;
    };
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}
