import { useQuery } from '@tanstack/react-query';
import { SearchX, Unplug } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { useLocation } from 'wouter';
import type { Setup } from '../../api.js';
import { client, hasCode, messageOf } from '../data/client.js';
import { Button } from '../ui/Button.js';
import { EmptyState, Loading } from '../ui/EmptyState.js';
import { ProjectContext } from './project.js';
import { Workspace } from './Workspace.js';

export function ProjectPage({ projectId, setup }: { projectId: string; setup: Setup }): ReactNode {
  const [, navigate] = useLocation();
  const { data, error, refetch } = useQuery({
    queryKey: [projectId, 'project'],
    queryFn: () => client.projects.get(projectId),
  });
  const store = useMemo(() => client.watch(projectId), [projectId]);
  const isMobile = data?.type === 'mobile';
  const project = useMemo(() => ({ projectId, isMobile, store, setup }), [projectId, isMobile, store, setup]);

  // The view starts over when the project is deleted, as from another tab.
  useEffect(() => {
    let seen = 0;
    return store.subscribe(() => {
      const { seq } = store.getSnapshot();
      if (seq < seen) void refetch();
      seen = seq;
    });
  }, [store, refetch]);

  const back = <Button onPress={() => navigate('/')}>Back to your projects</Button>;
  if (hasCode(error, 'not_found')) {
    return (
      <EmptyState icon={SearchX} title="There is no such project" actions={back}>
        It may have been deleted. The script’s projects and a real model’s are also kept apart.
      </EmptyState>
    );
  }
  if (data) {
    return (
      <ProjectContext value={project}>
        <Workspace />
      </ProjectContext>
    );
  }
  if (!error) return <Loading label="Opening the project" />;
  return (
    <EmptyState isError icon={Unplug} title="The project could not be opened" actions={back}>
      {messageOf(error)}
    </EmptyState>
  );
}
