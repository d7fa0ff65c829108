import type { Reporter, TestModule } from 'vitest/node';

/** Ends the output with one plain line of totals, which a CI log can be searched for. */
export default class TotalsReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]) {
    const count = (state: 'passed' | 'failed' | 'skipped') =>
      modules.flatMap((module) => [...module.children.allTests(state)]).length;
    const unloadable = modules.filter((module) => module.errors().length > 0).length;
    console.log(`${count('passed')} passed, ${count('failed') + unloadable} failed, ${count('skipped')} skipped`);
  }
}
