import type { EventOf, Phase, Run, RunResult, Verdict } from '@buildloop/core';
import type { Screen } from './screen.js';

const ERROR_LINES = 6;

/** Prints a run as it happens, and how it ended. `url` is where the app is now, if it is up. */
export async function showRun(
  run: Run,
  screen: Screen,
  onQuestion: (question: EventOf<'question'>) => void,
  urlBefore?: string,
): Promise<RunResult & { url?: string }> {
  const subjects = new Map<string, string>();
  const linesWritten = new Map<string, number>();
  let url = urlBefore;
  let phase: Phase | undefined;

  for await (const event of run) {
    switch (event.type) {
      case 'status':
        // A log needs only the first line of a countdown.
        screen.status(
          event.message,
          event.phase !== 'calling_model' && !(event.phase === 'retrying' && phase === 'retrying'),
        );
        phase = event.phase;
        break;
      case 'step_discarded':
        if (event.error) screen.line(`${event.error.message} That reply is discarded.`, 'yellow');
        break;
      case 'model_switched':
        screen.line(`Switched to ${event.to}${event.reason === 'context' ? ', for its larger window' : ''}.`, 'yellow');
        break;
      case 'subagent_progress':
        screen.status(`  Researcher ${event.index + 1}: ${event.message.split('\n')[0]}`);
        break;
      case 'question':
        onQuestion(event);
        break;
      case 'preview_url':
        if (url !== event.url) screen.line(`Live preview: ${event.url}\n`, 'cyan');
        url = event.url;
        break;
      case 'preview_failed':
        screen.line(`The dev server is down. ${event.message}\n${event.logTail}`, 'yellow');
        url = undefined;
        break;
      case 'thinking':
        screen.status('Thinking');
        break;
      case 'text':
        screen.stream(event.delta);
        break;
      case 'file_streaming_chunk': {
        const lines = (linesWritten.get(event.callId) ?? 1) + event.delta.split('\n').length - 1;
        linesWritten.set(event.callId, lines);
        screen.status(`  Writing ${event.path}, line ${lines}`);
        break;
      }
      case 'tool_call':
        subjects.set(event.callId, subjectOf(event));
        screen.status('  Running the tools');
        break;
      case 'tool_output':
        if (event.delta.trim())
          screen.status(`  ${subjects.get(event.callId)}: ${event.delta.trim().split('\n').at(-1)}`);
        break;
      case 'tool_result':
        screen.line(`  ${event.isError ? '✗' : '✓'} ${subjects.get(event.callId)}`, event.isError ? 'red' : 'green');
        if (event.isError) screen.line(indented(event.output), 'dim');
        else showCompileErrors(event.output, screen);
        break;
      case 'check_failed':
        screen.line(`  ✗ The check "${event.name}" sends it back`, 'yellow');
        screen.line(indented(event.output), 'dim');
        break;
      case 'verdict':
        showVerdict(event, screen);
        break;
    }
  }

  const result = await run.result;
  screen.line(`\n${endingOf(result)}`, result.error && result.status !== 'aborted' ? 'red' : 'dim');
  if (url && !result.error) screen.line(`Your app is running at ${url}`, ['bold', 'cyan']);
  return { ...result, url };
}

function indented(text: string): string {
  return text.split('\n').slice(0, ERROR_LINES).join('\n').replace(/^/gm, '    ');
}

function showCompileErrors(output: string, screen: Screen): void {
  const errors = /\n<compile_errors>\n(.*)\n<\/compile_errors>$/s.exec(output)?.[1];
  if (!errors) return;
  screen.line('  ✗ The app does not compile', 'yellow');
  screen.line(indented(errors), 'dim');
}

function showVerdict({ status, reasons, warnings, flows = [] }: Verdict, screen: Screen): void {
  if (status === 'working') screen.line('  ✓ Checked in a browser: the app works', 'green');
  else if (status === 'broken') screen.line('  ✗ The app is broken', 'red');
  else screen.line('  ? The checks found no fault, but did not see the app work', 'yellow');
  const notes = [...reasons, ...warnings, ...flows.map((flow) => `Flow ${flow.name}: ${flow.status}`)];
  if (notes.length > 0) screen.line(indented(notes.join('\n')), 'dim');
}

function subjectOf({ name, input }: EventOf<'tool_call'>): string {
  const subject = input.command ?? input.pattern ?? input.path ?? input.packages ?? input.question ?? input.tasks ?? '';
  const text = typeof subject === 'string' ? subject : JSON.stringify(subject);
  return `${name} ${text.split('\n')[0]}`.trim();
}

function endingOf({ status, error, changedFiles, usage }: RunResult): string {
  if (error?.code === 'closed') return 'Paused. Run npm start again to go on.';
  if (error) return `Failed (${error.code}): ${error.message}`;
  const ending =
    { max_turns: 'Out of turns. Say "go on" to continue.', aborted: 'Stopped.' }[status as string] ?? 'Done.';
  const tokens = usage.inputTokens + usage.outputTokens;
  const figures = [
    `${changedFiles.length} ${changedFiles.length === 1 ? 'file' : 'files'} changed`,
    !usage.estimated && tokens > 0 && `${tokens.toLocaleString('en')} tokens`,
    usage.costUsd !== undefined && `$${usage.costUsd.toFixed(2)}`,
  ];
  return `${ending} ${figures.filter(Boolean).join(', ')}.`;
}
