import type { CreateProjectOptions } from '@buildloop/core/client';
import { FileArchive, FolderInput, TriangleAlert } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { DialogTrigger, Form } from 'react-aria-components';
import { RepositoryFields, targetIn, useRememberTarget } from '../git/RepositoryFields.js';
import { useCommand, useExplain } from '../state/requests.js';
import { useSettings, useWords } from '../state/settings.js';
import { Button } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Spinner } from '../ui/EmptyState.js';
import { Field } from '../ui/Field.js';
import { Notice } from '../ui/Notice.js';
import { pickFiles } from '../ui/pick-files.js';
import { newProjectId } from './project-id.js';

interface Props {
  prefix: string;
  offersGit: boolean;
  onCreated(projectId: string): void;
}

export function ImportProject(props: Props): ReactNode {
  const w = useWords();
  return (
    <DialogTrigger>
      <Button look="ghost">
        <FolderInput />
        {w.importProject}
      </Button>
      <Dialog title={w.importProject}>
        <ImportForm {...props} />
      </Dialog>
    </DialogTrigger>
  );
}

function ImportForm({ prefix, offersGit, onCreated }: Props): ReactNode {
  const { words: w, client } = useSettings();
  const explain = useExplain();
  const remember = useRememberTarget();
  const form = useRef<HTMLFormElement>(null);
  // With no zip, the form names a repository.
  const { mutate, error, isPending } = useCommand(
    async (zip: File | undefined) => {
      const fields = form.current as HTMLFormElement;
      const app = String(new FormData(fields).get('app')).trim() || undefined;
      const target = targetIn(fields);
      const name = (zip?.name ?? target.url.replace(/\/$/, '').replace(/^.*[/:]/, '')).replace(/\.(?:zip|git)$/i, '');
      const projectId = newProjectId(prefix, name);
      const source: Partial<CreateProjectOptions> = zip
        ? { zip: new Uint8Array(await zip.arrayBuffer()) }
        : { git: { url: target.url, ref: target.branch } };
      await client.projects.create({ projectId, app, title: name.trim().slice(0, 200) || undefined, ...source });
      if (!zip) remember(projectId, target);
      onCreated(projectId);
    },
    { showsOwnError: true },
  );
  const chooseZip = (): void => pickFiles(([zip]) => zip && mutate(zip), '.zip');
  return (
    <Form
      ref={form}
      className="bl-form"
      onSubmit={(event) => {
        event.preventDefault();
        if (!offersGit) chooseZip();
        else if (!isPending) mutate(undefined);
      }}
    >
      {offersGit && <RepositoryFields />}
      <Field name="app" label={w.appFolder} hint={w.appFolderHint} />
      <div className="bl-actions">
        {isPending && <Spinner />}
        <Button look={offersGit ? 'outline' : 'primary'} isPending={isPending} onPress={chooseZip}>
          <FileArchive />
          {offersGit ? w.chooseZipInstead : w.chooseZip}
        </Button>
        {offersGit && (
          <Button type="submit" look="primary" isPending={isPending}>
            {w.import}
          </Button>
        )}
      </div>
      {error && (
        <div role="alert">
          <Notice icon={TriangleAlert} tone="warn" title={explain(error)} />
        </div>
      )}
    </Form>
  );
}
