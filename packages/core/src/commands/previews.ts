import { locationOf, type PreviewLocation } from '../live/preview-link.js';
import { MAX_THROWING_PAGES } from '../log/doubts.js';
import { openLedger } from '../log/ledger.js';
import type { ProjectLog } from '../log/project-log.js';
import { PREVIEW_ERRORS } from '../log/views.js';
import { BuildloopError } from '../protocol/errors.js';
import { secretsOf } from '../secrets/project-secrets.js';
import { head } from '../text/clip.js';
import { admitCommand, type OnBehalfOf } from './admission.js';
import type { Engine } from './engine.js';

/** Reports come from generated code and go into a prompt, so this much is kept for each version of the files. */
const KEPT_ERRORS = { messages: 10, chars: 1_000 };

export async function findPreview(engine: Engine, log: ProjectLog): Promise<PreviewLocation | undefined> {
  const found = await engine.parts.lives.link.find(log, { visit: false });
  return found && locationOf(found);
}

export async function openPreview(engine: Engine, log: ProjectLog, options: OnBehalfOf): Promise<PreviewLocation> {
  const { projectId } = log;
  const { lives } = engine.parts;
  const { signal } = engine.closing;
  const inRun = lives.hasRun(projectId) && lives.link.servedHere(projectId);
  if (inRun) return inRun;
  const found = await lives.link.find(log, { visit: true });
  if (found && !found.isHere) return found;
  const admit = (): Promise<void> => admitCommand(engine, log, { action: 'open_preview' }, options);
  if (!found) await admit();

  const starting = lives.use(projectId, signal, (live) =>
    live.ensurePreview({ signal, effort: 'retry', beforeInstall: found && admit }),
  );
  // A preview that is up is not kept from its visitor by a build.
  const live = found && lives.ifOpen(projectId);
  await live?.unlessSlow(starting);
  const state = live?.preview.status === 'running' ? live.preview : await starting;
  if (state.status === 'running') {
    await lives.recorder.reaffirm(projectId, state.url);
    return locationOf(state);
  }
  const why =
    state.status === 'failed'
      ? `${state.message} Send a prompt to have it repaired.\n${state.logTail}`
      : 'It was stopped.';
  throw new BuildloopError('preview_failed', `The dev server could not start. ${why}`);
}

export async function reportErrors(
  engine: Engine,
  projectId: string,
  reported: string[],
  given?: string,
): Promise<void> {
  const ledger = await openLedger(engine.logOf(projectId), PREVIEW_ERRORS);
  const secrets = await secretsOf(engine.parts.secrets, projectId);
  // Masked before it is cut, or half of a secret could get through.
  const clean = (text: string): string => head(secrets.mask(text).trim(), KEPT_ERRORS.chars).toWellFormed();
  const cleaned = [...new Set(reported.map(clean))].filter(Boolean);
  const page = given && clean(given);
  await ledger.commit(({ previewErrors: known, doubts: { thrown } }) => {
    if (cleaned.length === 0)
      return { entries: page && (thrown.has(page) || thrown.has('')) ? [{ type: 'preview_recovered', page }] : [] };
    const news = cleaned
      .filter((message) => !known.includes(message))
      .slice(0, Math.max(0, KEPT_ERRORS.messages - known.length));
    const isNamed = page && (thrown.has(page) || thrown.size < MAX_THROWING_PAGES);
    // An error that the model will be told of anyway still marks its page.
    const messages = news.length > 0 || !isNamed || thrown.get(page)?.isCurrent ? news : cleaned.slice(0, 1);
    return { entries: messages.length > 0 ? [{ type: 'preview_errors', messages, ...(isNamed && { page }) }] : [] };
  });
}
