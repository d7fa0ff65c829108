import type { BuildEvent, Entry, Orchestrator, Run } from '@buildloop/core';
import type { Screen } from './screen.js';
import { showHistory } from './show-history.js';

export interface Reopened {
  /** A run that an earlier start left unfinished. */
  run?: Run;
  /** Where the app is, if it is up. */
  url?: string;
}

/** Shows what was said before, starts the preview, and finds the run that was cut off, if any. */
export async function reopen(builder: Orchestrator, projectId: string, screen: Screen): Promise<Reopened> {
  const run = await builder.activeRun(projectId);
  const history = await builder.projects.history(projectId);
  showHistory(
    history.filter((entry) => entry.type !== 'run_finished' || entry.runId !== run?.id),
    screen,
  );
  const prompt = history.findLast((entry) => entry.type === 'run_started')?.prompt;
  if (run) screen.line(`> ${prompt}\nThat run was cut off, and goes on from its last step.`);

  // A run with work to do starts the preview itself.
  const waits = history.some((entry) => entry.type === 'question' && isOpen(entry.questionId, history));
  const url = run && !waits ? undefined : await openPreview(builder, projectId, screen);
  return { url, run: run && withoutStale(run, history) };
}

/** Gives its URL, or says why there is none. */
export async function openPreview(
  builder: Orchestrator,
  projectId: string,
  screen: Screen,
): Promise<string | undefined> {
  screen.status("Starting the preview. A template's first use also installs its dependencies", true);
  try {
    const { url } = await builder.projects.openPreview(projectId);
    screen.line(`Your app is running at ${url}`, ['bold', 'cyan']);
    return url;
  } catch (error) {
    const { code, message } = error as { code?: string; message: string };
    if (code !== 'busy' && code !== 'closed') screen.line(message, 'yellow');
    return undefined;
  }
}

function isOpen(questionId: string, history: Entry[]): boolean {
  const last = history.findLast(
    (entry) => entry.type === 'run_finished' || ('questionId' in entry && entry.questionId === questionId),
  );
  return last?.type === 'question';
}

/** A run replays from its start, with questions that are settled and previews that ended with their process. */
function withoutStale(run: Run, history: Entry[]): Run {
  const lastSeq = history.at(-1)?.seq ?? 0;
  const isStale = (event: BuildEvent): boolean =>
    'seq' in event &&
    event.seq <= lastSeq &&
    (event.type === 'question' ? !isOpen(event.questionId, history) : event.type.startsWith('preview_'));
  return {
    id: run.id,
    result: run.result,
    abort: () => run.abort(),
    async *[Symbol.asyncIterator]() {
      for await (const event of run) if (!isStale(event)) yield event;
    },
  };
}
