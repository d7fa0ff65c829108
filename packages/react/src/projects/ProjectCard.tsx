import type { Client, HostedProject } from '@buildloop/core/client';
import { Loader, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { DialogTrigger } from 'react-aria-components';
import type { Navigation } from '../builder/options.js';
import { ProjectLink } from '../builder/ProjectLink.js';
import { useForgetProject } from '../composer/use-draft.js';
import { hasCode, useCommand, useRead } from '../state/requests.js';
import { useSettings } from '../state/settings.js';
import { Button, IconButton } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { formatAgo } from '../ui/format.js';
import { Badge } from '../ui/Notice.js';
import { Thumbnail } from '../ui/Thumbnail.js';
import { RenameButton } from './RenameButton.js';

/** Together, longer than a run takes to stop. */
const STOPPING = { attempts: 40, waitMs: 500 };

export function ProjectCard({ project, navigation }: { project: HostedProject; navigation: Navigation }): ReactNode {
  const {
    words: w,
    client,
    shared: { queries },
  } = useSettings();
  const { id, type, usedAt, activeRunId } = project;
  const title = project.title ?? w.untitled;
  const forget = useForgetProject();
  const { data: thumbnail } = useRead({
    queryKey: [id, 'thumbnail', usedAt, activeRunId],
    queryFn: async () => (await client.projects.thumbnail(id)) ?? '',
    placeholderData: (before) => before,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const remove = useCommand(async () => {
    await stopAndDelete(client, id);
    forget(id);
    await queries.invalidateQueries({ queryKey: [{ list: 'projects' }] });
  });

  return (
    <li className="bl-card bl-project">
      <Thumbnail source={thumbnail} isMobile={type === 'mobile'} />
      <div className="bl-row">
        <div className="bl-grow">
          <ProjectLink navigation={navigation} projectId={id} className="bl-one-line">
            {title}
          </ProjectLink>
          <p className="bl-details">
            {type === 'mobile' ? w.mobile : w.web} · {formatAgo(usedAt)}
          </p>
        </div>
        <RenameButton projectId={id} title={project.title ?? undefined} />
        <DialogTrigger>
          <IconButton icon={Trash2} label={w.deleteProject} isPending={remove.isPending} />
          <Dialog title={w.confirmDelete}>
            <p data-tone="muted">
              {w.deleteWarning(title)} {activeRunId && w.deleteStopsRun}
            </p>
            <div className="bl-actions">
              <Button slot="close">{w.keepIt}</Button>
              <Button slot="close" look="danger" onPress={() => remove.mutate()}>
                {w.delete}
              </Button>
            </div>
          </Dialog>
        </DialogTrigger>
      </div>
      {activeRunId && <Badge icon={Loader} tone="accent" title={w.inProgress} />}
    </li>
  );
}

/** One that has gone already counts as deleted. */
async function stopAndDelete(client: Client, projectId: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await client.projects.delete(projectId);
    } catch (error) {
      if (hasCode(error, 'not_found')) return;
      if (!hasCode(error, 'busy') || attempt === STOPPING.attempts) throw error;
      await client.abort(projectId);
      await new Promise((resolve) => setTimeout(resolve, STOPPING.waitMs));
    }
  }
}
