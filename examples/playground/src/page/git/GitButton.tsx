import { BuildloopError, type GitTarget } from '@buildloop/core/client';
import { useMutation } from '@tanstack/react-query';
import { ArrowDownToLine, ArrowUpFromLine, GitBranch, GitMerge, TriangleAlert } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Form } from 'react-aria-components';
import { client, messageOf } from '../data/client.js';
import { plural } from '../data/format.js';
import { isBusy, useProject, useView } from '../project/project.js';
import { Button, IconButton } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Spinner } from '../ui/EmptyState.js';
import { Notice } from '../ui/Notice.js';
import { RepositoryFields, rememberTarget, targetIn } from './RepositoryFields.js';

type Action = 'push' | 'pull' | 'resolve';

/** Gives what happened, in words. */
async function sync(projectId: string, action: Action, target: GitTarget): Promise<string> {
  rememberTarget(projectId, target);
  if (action === 'push') {
    const { branch, commits, leftOut } = await client.git.push(projectId, target);
    const kept = leftOut.length > 0 ? ` Not pushed: ${leftOut.slice(0, 5).join(', ')}.` : '';
    return `${commits > 0 ? `Pushed ${plural(commits, 'commit')} to ${branch}.` : `${branch} has all your changes.`}${kept}`;
  }
  const { branch, changedFiles, runId } = await client.git.pull(projectId, {
    ...target,
    resolve: action === 'resolve',
  });
  if (runId) return 'The model is resolving the conflicts. Push once it has finished.';
  return changedFiles.length > 0
    ? `Pulled ${plural(changedFiles.length, 'file')} from ${branch}.`
    : `There is nothing new on ${branch}.`;
}

export function GitButton(): ReactNode {
  const { projectId } = useProject();
  const busy = useView(isBusy);
  const [isOpen, setOpen] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const { mutate, data, variables, isPending, reset } = useMutation({
    // The dialog shows a failure, where the user can act on it.
    mutationFn: ({ action, target }: { action: Action; target: GitTarget }) =>
      sync(projectId, action, target).catch((error: Error) => error),
    onSuccess: () => setOpen(true),
  });
  const button = (action: Action, icon: ReactNode, label: string): ReactNode => (
    <Button
      look={action === 'pull' ? 'outline' : 'primary'}
      className="self-end"
      isDisabled={busy}
      isPending={isPending}
      onPress={() => form.current?.reportValidity() && mutate({ action, target: targetIn(form.current) })}
    >
      {isPending && variables.action === action ? <Spinner /> : icon}
      {label}
    </Button>
  );
  function open(): void {
    if (!isPending) reset();
    setOpen(true);
  }

  return (
    <>
      <IconButton icon={GitBranch} label="Git" onPress={open} />
      <Dialog title="Git" isOpen={isOpen} onOpenChange={setOpen}>
        <Form ref={form} className="flex flex-col gap-4" onSubmit={(event) => event.preventDefault()}>
          <RepositoryFields projectId={projectId} />
          <div className="flex flex-wrap items-center justify-end gap-2">
            <p role="status" className="flex-1 text-[13px] text-muted wrap-anywhere max-sm:basis-full">
              {typeof data === 'string' ? data : busy && 'You can pull and push once this run has ended.'}
            </p>
            {button('pull', <ArrowDownToLine />, 'Pull')}
            {button('push', <ArrowUpFromLine />, 'Push')}
          </div>
        </Form>
        {data instanceof Error && (
          <div role="alert">
            <Notice icon={TriangleAlert} tone="warn" title={messageOf(data)}>
              {data instanceof BuildloopError &&
                Boolean(data.paths?.length) &&
                variables?.action === 'pull' &&
                button('resolve', <GitMerge />, 'Let the model resolve it')}
            </Notice>
          </div>
        )}
      </Dialog>
    </>
  );
}
