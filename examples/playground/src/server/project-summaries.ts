import type { Orchestrator, Project } from '@buildloop/core';
import { MAX_TITLE_CHARS, type ProjectSummary } from '../api.js';
import { CLAIM_ID } from './claim.js';

const PAGE_SIZE = 100;

/** Buildloop keeps no titles or owners. A product has its own table for them, and the playground reads the logs. */
export async function projectSummaries(builder: Orchestrator): Promise<ProjectSummary[]> {
  const summaries: ProjectSummary[] = [];
  let page: Project[] = [];
  do {
    page = await builder.projects.list({ after: page.at(-1)?.id, limit: PAGE_SIZE });
    for (const project of page) if (project.id !== CLAIM_ID) summaries.push(await summarize(builder, project));
  } while (page.length === PAGE_SIZE);
  return summaries.sort((a, b) => b.updatedAt - a.updatedAt);
}

async function summarize(
  builder: Orchestrator,
  { id, type, updatedAt, activeRunId }: Project,
): Promise<ProjectSummary> {
  const [first] = await builder.projects.history(id, { types: ['run_started'], limit: 1 });
  const checkpoints = await builder.checkpoints.list(id);
  return {
    id,
    type,
    title: first?.type === 'run_started' ? first.prompt.slice(0, MAX_TITLE_CHARS) : id,
    updatedAt,
    active: activeRunId !== null,
    thumbnail: checkpoints.findLast(({ verdict }) => verdict?.thumbnail)?.verdict?.thumbnail,
  };
}
