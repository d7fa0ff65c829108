import { Download, FileArchive, Package } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isBusy, useOpenProject, usePrompt, useView } from '../state/project.js';
import { hasCode, useCommand } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Button, FixButton } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Spinner } from '../ui/EmptyState.js';
import { Menu, MenuItem } from '../ui/Menu.js';
import { saveFile } from '../ui/save-file.js';

export function DownloadMenu(): ReactNode {
  const w = useWords();
  const { client, projectId } = useOpenProject();
  const busy = useView(isBusy);
  const prompt = usePrompt();
  const [buildLog, setBuildLog] = useState<string>();
  const { mutate: download, isPending } = useCommand(async (what: 'source' | 'site') => {
    const zip = what === 'source' ? client.projects.exportZip(projectId) : client.projects.build(projectId);
    try {
      saveFile(`${projectId.replace(/^.*[:/]/, '')}-${what}.zip`, await zip);
    } catch (error) {
      if (!hasCode(error, 'build_failed')) throw error;
      setBuildLog(error.message);
    }
  });
  // The log is the app's own output, so it must not reach the model as the user's words.
  const fix = (): void => prompt.send(w.fixBuildPrompt);

  return (
    <>
      <Menu
        trigger={
          <Button isPending={isPending} className="bl-download">
            {isPending ? <Spinner /> : <Download />}
            <span>{w.download}</span>
          </Button>
        }
      >
        <MenuItem
          icon={FileArchive}
          label={w.sourceCode}
          detail={w.sourceCodeHint}
          onAction={() => download('source')}
        />
        <MenuItem
          icon={Package}
          label={w.productionBuild}
          detail={busy ? w.afterThisRun : w.productionBuildHint}
          isDisabled={busy}
          onAction={() => download('site')}
        />
      </Menu>
      <Dialog title={w.buildFailed} isOpen={buildLog !== undefined} onOpenChange={() => setBuildLog(undefined)}>
        <pre className="bl-printout">{buildLog}</pre>
        <div className="bl-actions">
          <FixButton slot="close" look="primary" onPress={fix} />
        </div>
      </Dialog>
    </>
  );
}
