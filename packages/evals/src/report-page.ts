import { STYLES } from './report-styles.js';
import type { EvalResult, EvalRow, ModelTotal, TaskResult } from './results.js';
import { costText, plural, scoreOf, scoreText, timeText, tokensText } from './wording.js';

const STATUS_WORDS: Record<TaskResult['status'], string> = {
  passed: 'Passed',
  failed: 'Failed',
  not_judged: 'Not judged',
};
const STOPS = { budget: 'It stopped at its budget', aborted: 'It was stopped', judge: 'The judge kept failing' };

/** Markup that `html` has made. Any other value that it is given is text. */
class Markup {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

type Piece = Markup | string | number | false | null | undefined | Piece[];

function html(strings: TemplateStringsArray, ...pieces: Piece[]): Markup {
  return new Markup(String.raw({ raw: strings }, ...pieces.map(markupOf)));
}

function markupOf(piece: Piece): string {
  if (piece instanceof Markup) return piece.text;
  if (Array.isArray(piece)) return piece.map(markupOf).join('');
  return piece || piece === 0 ? String(piece).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`) : '';
}

/**
 * Returns a standalone HTML page that shows each case's builds side by side. The page embeds its screenshots, runs no
 * scripts and makes no requests.
 *
 * @example
 * ```ts
 * import { readFile, writeFile } from 'node:fs/promises';
 * import { evaluate, parseCases, reportPage } from '@buildloop/evals';
 *
 * const cases = parseCases(await readFile('cases.jsonl', 'utf8'));
 * const result = await evaluate({ cases, models: [models.default], judge: models.default, sandbox });
 * await writeFile('report.html', reportPage(result));
 * ```
 */
export function reportPage({ judge, rows, totals, spent, stopped }: EvalResult): string {
  const names = [...new Set(rows.map((row) => row.case))];
  const cases = names.map((name) => rows.filter((row) => row.case === name));
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="content-security-policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Buildloop evaluation</title>
<style>${new Markup(STYLES)}</style>
<main>
<h1>Buildloop evaluation</h1>
<p class="quiet">${plural(names.length, 'case')} and ${plural(totals.length, 'model')}. Tasks are model-judged, by ${judge}, which had only the browser.
In all, ${tokensText(spent)} tokens, cost ${costText(spent)}.</p>
${stopped && html`<p class="note">${STOPS[stopped]}, so some builds are unfinished or missing.</p>`}
${totalsTable(totals)}
${cases.length > 1 && casesTable(cases, totals)}
${cases.map((builds, index) => html`<section id="case-${index}"><h2>${names[index]}</h2><div class="builds">${builds.map(buildCard)}</div></section>`)}
</main>
</html>
`.text;
}

function table(label: string, headings: Piece[], rows: Piece[][]): Markup {
  return html`<div class="table" role="region" aria-label="${label}" tabindex="0"><table>
<thead><tr>${headings.map((heading) => html`<th scope="col">${heading}</th>`)}</tr></thead>
<tbody>${rows.map(([first, ...rest]) => html`<tr><th scope="row">${first}</th>${rest.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
</table></div>`;
}

const WORK = ['Turns', 'Tokens', 'Cost', 'Time'];
const workCells = (work: EvalRow['builder']): Piece[] => [
  work.turns,
  tokensText(work),
  costText(work),
  timeText(work.ms),
];

function totalsTable(totals: ModelTotal[]): Markup {
  const rows = totals.map(
    ({ model, builds, unfinished, tasks, working, agreements, disagreements, builder, judge }) => [
      model,
      scoreText(tasks),
      `${builds}${unfinished > 0 ? `, and ${unfinished} unfinished` : ''}`,
      working,
      `${agreements} of ${agreements + disagreements}`,
      ...[...workCells(builder), costText(judge)].map((cell) => (builds > 0 ? cell : '–')),
    ],
  );
  return table(
    'Totals',
    ['Model', 'Tasks passed', 'Builds', 'Working', 'Verdict agrees', ...WORK, "Judge's cost"],
    rows,
  );
}

function casesTable(cases: EvalRow[][], totals: ModelTotal[]): Markup {
  const rows = cases.map((builds, index) => [
    html`<a href="#case-${index}">${builds[0]?.case}</a>`,
    ...totals.map(({ model }) => {
      const row = builds.find((build) => build.model === model);
      return row ? scoreBadge(row) : html`<span class="quiet">Not built</span>`;
    }),
  ]);
  return table('Tasks passed in each case', ['Case', ...totals.map(({ model }) => model)], rows);
}

function scoreBadge(row: EvalRow): Markup {
  const score = scoreOf(row);
  const status = score.failed > 0 ? 'failed' : score.not_judged > 0 ? 'not_judged' : 'passed';
  return html`<span class="badge ${status}">${row.fault ? 'Unfinished' : scoreText(score)}</span>`;
}

function buildCard(row: EvalRow): Markup {
  const { model, verdict, agrees, screenshots, runs, fault } = row;
  const endings = runs.flatMap(({ status, error }, index) =>
    status === 'completed' || (fault && error === fault)
      ? []
      : `Prompt ${index + 1} ended as ${status}. ${error ?? ''}`,
  );
  const findings = [...(verdict?.reasons ?? []), ...(verdict?.warnings ?? [])];
  return html`<article>
<header><h3>${model}</h3>${scoreBadge(row)}</header>
${(screenshots.desktop || screenshots.phone) && html`<div class="screens">${picture(screenshots.desktop, 'The first page on a desktop')}${picture(screenshots.phone, 'The first page on a phone')}</div>`}
${[fault, ...endings].map((note) => note && html`<p class="note">${note}</p>`)}
<p>Verdict: <b>${verdict?.status ?? 'none'}</b>${agrees !== null && (agrees ? ', which agrees with the tasks' : html`, which <b class="failed">disagrees</b> with the tasks`)}</p>
${findings.length > 0 && html`<details><summary>${plural(findings.length, 'finding')} of the checks</summary>${findings.map((finding) => html`<pre>${finding}</pre>`)}</details>`}
${table(
  `What ${row.case} took with ${model}`,
  ['Part', ...WORK],
  [
    ['Builder', ...workCells(row.builder)],
    ['Judge', ...workCells(row.judge)],
  ],
)}
<ol>${row.tasks.map(taskItem)}</ol>
</article>`;
}

function taskItem({ task, expected, status, reason, screenshot }: TaskResult): Markup {
  return html`<li><details${status === 'failed' && html` open`}>
<summary><span class="badge ${status}">${STATUS_WORDS[status]}</span> ${task}</summary>
<p><span class="quiet">Expected:</span> ${expected}</p>
<p><span class="quiet">Found:</span> ${reason}</p>
${picture(screenshot, 'The page after the task')}
</details></li>`;
}

function picture(url: string | undefined, alt: string): Piece {
  return url && html`<img src="${url}" alt="${alt}">`;
}
