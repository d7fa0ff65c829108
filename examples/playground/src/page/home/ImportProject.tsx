import type { CreateProjectOptions } from '@buildloop/core/client';
import { useMutation } from '@tanstack/react-query';
import { FileArchive, FolderInput, TriangleAlert } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { DialogTrigger, Form } from 'react-aria-components';
import { useLocation } from 'wouter';
import { client, messageOf } from '../data/client.js';
import { Field, RepositoryFields, rememberTarget, targetIn } from '../git/RepositoryFields.js';
import { Button } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Spinner } from '../ui/EmptyState.js';
import { Notice } from '../ui/Notice.js';
import { pickFiles } from '../ui/pick-files.js';
import { newProjectId } from './project-id.js';

/** Gives the new project's id. With no zip, the form names a repository. */
async function importProject(form: HTMLFormElement, zip?: File): Promise<string> {
  const app = String(new FormData(form).get('app')).trim() || undefined;
  const target = targetIn(form);
  const name = zip?.name ?? target.url.replace(/\/$/, '').replace(/^.*[/:]/, '');
  const projectId = newProjectId(name.replace(/\.(?:zip|git)$/i, ''));
  const source: Partial<CreateProjectOptions> = zip
    ? { zip: new Uint8Array(await zip.arrayBuffer()) }
    : { git: { url: target.url, ref: target.branch } };
  await client.projects.create({ projectId, app, ...source });
  if (!zip) rememberTarget(projectId, target);
  return projectId;
}

function ImportForm(): ReactNode {
  const [, navigate] = useLocation();
  const form = useRef<HTMLFormElement>(null);
  const { mutate, data, isPending } = useMutation({
    // The dialog shows a failure, where the user can act on it.
    mutationFn: (zip: File | undefined) =>
      importProject(form.current as HTMLFormElement, zip).then(
        (projectId) => void navigate(`/projects/${projectId}`),
        (error: Error) => error,
      ),
  });
  return (
    <Form
      ref={form}
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending) mutate(undefined);
      }}
    >
      <RepositoryFields />
      <Field name="app" label="Folder of the app" hint="Only if it has several apps" />
      <div className="flex justify-between gap-2">
        <Button isPending={isPending} onPress={() => pickFiles(([zip]) => zip && mutate(zip), '.zip')}>
          <FileArchive />
          Choose a zip instead
        </Button>
        <Button type="submit" look="primary" isPending={isPending}>
          {isPending && <Spinner />}
          Import
        </Button>
      </div>
      {data && (
        <div role="alert">
          <Notice icon={TriangleAlert} tone="warn" title={messageOf(data)} />
        </div>
      )}
    </Form>
  );
}

export function ImportProject(): ReactNode {
  return (
    <DialogTrigger>
      <Button look="ghost" className="mt-4">
        <FolderInput />
        Import a project
      </Button>
      <Dialog title="Import a project">
        <ImportForm />
      </Dialog>
    </DialogTrigger>
  );
}
