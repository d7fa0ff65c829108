import { useMutation } from '@tanstack/react-query';
import { Download, FileArchive, Package, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { client, hasCode } from '../data/client.js';
import { Button } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Spinner } from '../ui/EmptyState.js';
import { Menu, MenuItem } from '../ui/Menu.js';
import { saveFile } from '../ui/save-file.js';
import { isBusy, useProject, useView } from './project.js';
import { usePrompt } from './use-prompt.js';

/** The log is the app's own output, so it must not reach the model as the user's words. */
const FIX_PROMPT = 'The production build fails. Run it, find the cause and fix it.';

export function DownloadMenu(): ReactNode {
  const { projectId } = useProject();
  const busy = useView(isBusy);
  const prompt = usePrompt();
  const [buildLog, setBuildLog] = useState<string>();
  const { mutate: download, isPending } = useMutation({
    async mutationFn(what: 'source' | 'site') {
      const zip = what === 'source' ? client.projects.exportZip(projectId) : client.projects.build(projectId);
      try {
        saveFile(`${projectId}-${what}.zip`, await zip);
      } catch (error) {
        if (!hasCode(error, 'build_failed')) throw error;
        setBuildLog((error as Error).message);
      }
    },
  });

  return (
    <>
      <Menu
        trigger={
          <Button isPending={isPending} className="max-xl:w-8 max-xl:px-0">
            {isPending ? <Spinner /> : <Download />}
            <span className="max-xl:sr-only">Download</span>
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
          icon={Package}
          label="Production build"
          detail={busy ? 'Once this run has ended' : 'Ready to deploy elsewhere, with a README'}
          isDisabled={busy}
          onAction={() => download('site')}
        />
      </Menu>
      <Dialog title="The build failed" isOpen={buildLog !== undefined} onOpenChange={() => setBuildLog(undefined)}>
        <pre className="printout max-h-80">{buildLog}</pre>
        <Button slot="close" look="primary" className="self-end" onPress={() => prompt.send(FIX_PROMPT)}>
          <Wrench />
          Fix this
        </Button>
      </Dialog>
    </>
  );
}
