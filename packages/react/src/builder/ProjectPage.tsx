import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useProjectRecord } from '../state/project.js';
import { hasCode } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Button } from '../ui/Button.js';
import { EmptyState, Loading, ReadFailure } from '../ui/EmptyState.js';
import type { Layout } from './options.js';
import { Workspace } from './Workspace.js';

export function ProjectPage({ layout }: { layout: Layout }): ReactNode {
  const w = useWords();
  const { navigation } = layout;
  const { data, error, refetch } = useProjectRecord();
  const isAbsent = hasCode(error, 'not_found');
  // A builder of one project shows it before it exists, since the first prompt creates it.
  if (!navigation || (data && !isAbsent)) return <Workspace layout={layout} />;
  if (!error) return <Loading label={w.openingProject} />;
  if (!hasCode(error, 'not_found', 'forbidden'))
    return <ReadFailure title={w.projectNotOpened} error={error} retry={refetch} />;
  const back = <Button onPress={() => navigation.open()}>{w.backToProjects}</Button>;
  return (
    <EmptyState icon={SearchX} title={isAbsent ? w.noSuchProject : w.projectNotOpened} actions={back}>
      {isAbsent ? w.noSuchProjectDetail : w.serverMessage(error.message, 'forbidden')}
    </EmptyState>
  );
}
