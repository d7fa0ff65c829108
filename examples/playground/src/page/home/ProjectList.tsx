import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { projectsQuery } from '../data/queries.js';
import { Button } from '../ui/Button.js';
import { ProjectCard } from './ProjectCard.js';

const PLACEHOLDER = 'flex flex-col items-center gap-3 rounded-2xl border border-dashed p-10 text-center text-muted';

export function ProjectList(): ReactNode {
  const { data: projects, isError, refetch } = useQuery(projectsQuery);
  return (
    <section aria-labelledby="projects">
      <h2 id="projects" className="mb-4 text-base font-semibold">
        Your projects
      </h2>
      {isError && !projects && (
        <p role="alert" className={PLACEHOLDER}>
          Your projects could not be loaded.
          <Button onPress={() => refetch()}>Try again</Button>
        </p>
      )}
      {!isError && !projects && <div className="h-28 animate-pulse rounded-2xl bg-wash" />}
      {projects?.length === 0 && (
        <p className={PLACEHOLDER}>Nothing yet. What you build is kept here, on this computer.</p>
      )}
      <ul className="grid grid-cols-1 gap-4 sm:grid-cols-2 lg:grid-cols-3">
        {projects?.map((project) => (
          <ProjectCard key={project.id} project={project} />
        ))}
      </ul>
    </section>
  );
}
