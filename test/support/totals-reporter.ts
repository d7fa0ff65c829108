import type { UserConsoleLog } from 'vitest';
import type { Reporter, TestModule } from 'vitest/node';
import { SKIPPED } from './needs.js';

/** Ends the output with why tests were skipped, and one plain line of totals, which a CI log can be searched for. */
export default class TotalsReporter implements Reporter {
  private readonly reasons = new Set<string>();

  onUserConsoleLog({ content }: UserConsoleLog) {
    for (const line of content.split('\n')) if (line.startsWith(SKIPPED)) this.reasons.add(line);
  }

  onTestRunEnd(modules: readonly TestModule[], unhandledErrors: readonly unknown[]) {
    const countIn = (module: TestModule, state: 'passed' | 'failed' | 'skipped') =>
      [...module.children.allTests(state)].length;
    const count = (state: 'passed' | 'failed' | 'skipped') =>
      modules.reduce((sum, module) => sum + countIn(module, state), 0);
    const unloadable = modules.filter((module) => module.errors().length > 0).length;
    const failed = count('failed') + unloadable + unhandledErrors.length;
    const partial = modules.filter((module) => countIn(module, 'skipped') > 0);
    const lines = partial.map((module) => `  ${module.relativeModuleId}: ${countIn(module, 'skipped')}`);
    if (this.reasons.size > 0)
      console.log([...[...this.reasons].sort(), 'In these files:', ...lines.sort(), ''].join('\n'));
    console.log(`${count('passed')} passed, ${failed} failed, ${count('skipped')} skipped`);
  }
}
