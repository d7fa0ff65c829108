import type { GitTarget } from '@buildloop/core/client';
import { ArrowDownToLine, ArrowUpFromLine, GitBranch, GitMerge, TriangleAlert } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { Form } from 'react-aria-components';
import { isBusy, useOpenProject, useView } from '../state/project.js';
import { hasCode, useCommand, useExplain } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Button, IconButton } from '../ui/Button.js';
import { Dialog } from '../ui/Dialog.js';
import { Spinner } from '../ui/EmptyState.js';
import { formatList } from '../ui/format.js';
import { Notice } from '../ui/Notice.js';
import { RepositoryFields, targetIn, useRememberTarget } from './RepositoryFields.js';

type Action = 'push' | 'pull' | 'resolve';

export function GitButton(): ReactNode {
  const w = useWords();
  const { client, projectId } = useOpenProject();
  const explain = useExplain();
  const remember = useRememberTarget();
  const busy = useView(isBusy);
  const [isOpen, setOpen] = useState(false);
  const form = useRef<HTMLFormElement>(null);

  /** Gives what happened, in words. */
  async function sync({ action, target }: { action: Action; target: GitTarget }): Promise<string> {
    remember(projectId, target);
    if (action === 'push') {
      const { branch, commits, leftOut } = await client.git.push(projectId, target);
      const pushed = w.pushed(commits, branch);
      return leftOut.length > 0 ? `${pushed} ${w.notPushed(formatList(leftOut))}` : pushed;
    }
    const { branch, changedFiles, runId } = await client.git.pull(projectId, {
      ...target,
      resolve: action === 'resolve',
    });
    if (runId) return w.resolving;
    return w.pulled(changedFiles.length, branch);
  }

  const show = (): void => setOpen(true);
  const { mutate, data, error, variables, isPending, reset } = useCommand(sync, {
    showsOwnError: true,
    onSuccess: show,
    onError: show,
  });
  const button = (action: Action, icon: ReactNode, label: string): ReactNode => (
    <Button
      look={action === 'pull' ? 'outline' : 'primary'}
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
    show();
  }

  return (
    <>
      <IconButton icon={GitBranch} label={w.git} onPress={open} />
      <Dialog title={w.git} isOpen={isOpen} onOpenChange={setOpen}>
        <Form ref={form} className="bl-form" onSubmit={(event) => event.preventDefault()}>
          <RepositoryFields projectId={projectId} />
          <div className="bl-actions">
            <p role="status" className="bl-note">
              {data ?? (busy && w.gitAfterRun)}
            </p>
            {button('pull', <ArrowDownToLine />, w.pull)}
            {button('push', <ArrowUpFromLine />, w.push)}
          </div>
        </Form>
        {error && (
          <div role="alert">
            <Notice icon={TriangleAlert} tone="warn" title={explain(error)}>
              {hasCode(error, 'conflict') && Boolean(error.paths?.length) && variables.action === 'pull' && (
                <div className="bl-actions">{button('resolve', <GitMerge />, w.resolveConflicts)}</div>
              )}
            </Notice>
          </div>
        )}
      </Dialog>
    </>
  );
}
