import { useMutation } from '@tanstack/react-query';
import { Download, FileArchive, Rocket } from 'lucide-react';
import type { ReactNode } from 'react';
import { client } from '../data/client.js';
import { Button } from '../ui/Button.js';
import { Spinner } from '../ui/EmptyState.js';
import { Menu, MenuItem } from '../ui/Menu.js';
import { saveFile } from '../ui/save-file.js';
import { isBusy, useProject, useView } from './project.js';

export function DownloadMenu(): ReactNode {
  const { projectId } = useProject();
  const busy = useView(isBusy);
  const { mutate: download, isPending } = useMutation({
    async mutationFn(what: 'source' | 'site') {
      const zip = what === 'source' ? client.projects.exportZip(projectId) : client.projects.build(projectId);
      saveFile(`${projectId}-${what}.zip`, await zip);
    },
  });

  return (
    <Menu
      trigger={
        <Button look="primary" isPending={isPending} className="max-sm:w-8 max-sm:px-0">
          {isPending ? <Spinner /> : <Download />}
          <span className="max-sm:sr-only">Download</span>
        </Button>
      }
    >
      <MenuItem
        icon={FileArchive}
        label="Source code"
        detail="The whole project, as a zip"
        onAction={() => download('source')}
      />
      <MenuItem
        icon={Rocket}
        label="Production build"
        detail={busy ? 'Once this run has ended' : 'Static files, ready to deploy'}
        isDisabled={busy}
        onAction={() => download('site')}
      />
    </Menu>
  );
}
