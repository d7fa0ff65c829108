import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import type { Navigation } from '../builder/options.js';
import { useSettings } from '../state/settings.js';
import { Button } from '../ui/Button.js';
import { Loading, ReadFailure } from '../ui/EmptyState.js';
import { ProjectCard } from './ProjectCard.js';

/** Whole rows, whether they are of one, two or three cards. */
const PAGE_SIZE = 24;
/** No event says that another project's run has ended. */
const REFRESH_MS = 5_000;
const TYPING_PAUSE_MS = 200;

export function ProjectList({ prefix, navigation }: { prefix: string; navigation: Navigation }): ReactNode {
  const {
    words: w,
    client,
    shared: { queries },
  } = useSettings();
  const [typed, setTyped] = useState('');
  const [search, setSearch] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed.trim()), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  const { data, error, refetch, hasNextPage, fetchNextPage, isFetchingNextPage } = useInfiniteQuery(
    {
      queryKey: [{ list: 'projects' }, prefix, search],
      queryFn: ({ pageParam: after }) =>
        client.projects.list({
          order: 'recent',
          limit: PAGE_SIZE,
          after,
          prefix: prefix || undefined,
          search: search || undefined,
        }),
      initialPageParam: undefined as string | undefined,
      getNextPageParam: ({ next }) => next,
      placeholderData: keepPreviousData,
      // An old list would be reordered under the pointer.
      gcTime: 0,
      refetchOnWindowFocus: true,
      refetchInterval: ({ state }) =>
        state.data?.pages[0]?.projects.some(({ activeRunId }) => activeRunId) === true && REFRESH_MS,
    },
    queries,
  );
  // A project with no entries is one whose creation was cut short.
  const projects = data?.pages.flatMap((page) => page.projects).filter(({ seq }) => seq > 0);

  return (
    <section aria-label={w.yourProjects} className="bl-projects">
      <header>
        <h2>{w.yourProjects}</h2>
        <input
          type="search"
          aria-label={w.searchProjects}
          placeholder={w.searchProjects}
          maxLength={200}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          className="bl-input"
        />
      </header>
      {error && !projects && <ReadFailure title={w.projectsNotLoaded} error={error} retry={refetch} />}
      {!error && !projects && <Loading label={w.loadingProjects} />}
      {projects?.length === 0 && <p className="bl-no-projects">{search ? w.noMatches : w.noProjects}</p>}
      <ul>
        {projects?.map((project) => (
          <ProjectCard key={project.id} project={project} navigation={navigation} />
        ))}
      </ul>
      {hasNextPage && (
        <Button isPending={isFetchingNextPage} onPress={() => fetchNextPage()}>
          {w.showMore}
        </Button>
      )}
    </section>
  );
}
