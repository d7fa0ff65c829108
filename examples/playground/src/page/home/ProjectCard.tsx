import { useMutation } from '@tanstack/react-query';
import { Loader, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { DialogTrigger } from 'react-aria-components';
import { Link } from 'wouter';
import type { ProjectSummary } from '../../api.js';
import { forgetEdits } from '../code/use-edits.js';
import { forgetDraft } from '../composer/use-draft.js';
import { client } from '../data/client.js';
import { formatAgo } from '../data/format.js';
import { projectsQuery, queryClient } from '../data/queries.js';
import { Button, IconButton } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Badge } from '../ui/Notice.js';
import { Thumbnail } from '../ui/Thumbnail.js';

export function ProjectCard({ project }: { project: ProjectSummary }): ReactNode {
  const { id, type, title, updatedAt, active, thumbnail } = project;
  const remove = useMutation({
    async mutationFn() {
      await client.projects.delete(id);
      forgetEdits(id);
      await forgetDraft(id);
      await queryClient.invalidateQueries(projectsQuery);
    },
  });

  return (
    <li className="card relative p-1.5 transition hover:shadow-float">
      <Thumbnail source={thumbnail} isMobile={type === 'mobile'} className="rounded-lg" />
      <div className="flex items-center gap-2 py-2 pl-2">
        <div className="min-w-0 flex-1">
          <Link href={`/projects/${id}`} className="block truncate rounded-sm font-medium after:absolute after:inset-0">
            {title}
          </Link>
          <p className="text-xs text-muted">
            {type === 'mobile' ? 'Mobile' : 'Web'} · {formatAgo(updatedAt)}
          </p>
        </div>
        {active ? (
          <Badge icon={Loader} tone="accent" title="In progress" />
        ) : (
          <DialogTrigger>
            <IconButton icon={Trash2} label="Delete project" isPending={remove.isPending} className="relative" />
            <Dialog title="Delete this project?">
              <p className="text-muted wrap-anywhere">“{title}” goes for good, with its files and its history.</p>
              <div className="flex justify-end gap-2">
                <Button slot="close">Keep it</Button>
                <Button slot="close" look="danger" onPress={() => remove.mutate()}>
                  Delete
                </Button>
              </div>
            </Dialog>
          </DialogTrigger>
        )}
      </div>
    </li>
  );
}
