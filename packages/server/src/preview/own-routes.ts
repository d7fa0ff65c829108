import { createHash } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { ProjectCommands } from '@buildloop/core';
import { refuse, reply } from '../proxy/replies.js';
import { REPORT_RULE, readReport } from './error-reports.js';
import { ERRORS_PATH, SCRIPT_PATH, STATUS_PATH } from './paths.js';
import type { Found } from './preview-directory.js';
import { REPORTS_PER_MINUTE } from './tracked-preview.js';
import type { Visit } from './visit.js';

/** `frame-page.ts`, bundled by the build. */
declare const FRAME_SCRIPT: string;

/** Answers a request from the proxy's own scripts. */
export async function serveOwnRoute(
  visit: Visit,
  found: Found,
  response: ServerResponse,
  projects: ProjectCommands,
): Promise<void> {
  const { path, request } = visit;
  if (path === SCRIPT_PATH) return reply(response, 200, { type: 'text/javascript', body: FRAME_SCRIPT });
  if (path !== STATUS_PATH && path !== ERRORS_PATH) return refuse(response, 404);
  if (request.method !== 'POST') return refuse(response, 405, { allow: 'POST' });
  return path === STATUS_PATH ? tellStatus(visit, found, response) : takeReport(visit, found, response, projects);
}

/** `?used` says that the user has done something, and `?check` that the page doubts its server. */
async function tellStatus({ query }: Visit, { preview, location: known }: Found, response: ServerResponse) {
  const flags = new URLSearchParams(query);
  const location = known && flags.has('check') ? await preview.recheck() : known;
  if (flags.has('used')) preview.use('activity');
  // It tells one server from the next without giving an address away.
  const server = location && createHash('sha256').update(location.url).digest('base64url').slice(0, 8);
  const status = location ? { state: 'ready', server } : preview.wakeIfWanted();
  reply(response, 200, { type: 'application/json', body: JSON.stringify(status) });
}

async function takeReport(visit: Visit, { preview }: Found, response: ServerResponse, projects: ProjectCommands) {
  const { key } = preview;
  if (visit.request.headers.origin !== visit.origin) return refuse(response, 403);
  if (!preview.admitReport()) return refuse(response, 429, {}, `The limit is ${REPORTS_PER_MINUTE} reports a minute.`);
  const report = await readReport(visit.request);
  if (typeof report === 'number') return refuse(response, report, {}, REPORT_RULE);
  // Since the last lookup, the project may have been deleted and its id given to another.
  const project = await projects.withPreviewKey(key);
  if (!project) return refuse(response, 404);
  // They go to a model's provider, which must not get the key.
  const clean = (text: string): string => text.replaceAll(visit.origin, '').replaceAll(key, 'preview');
  await projects.reportErrors(project.id, report.messages.map(clean), { page: report.page && clean(report.page) });
  response.writeHead(204).end();
}
