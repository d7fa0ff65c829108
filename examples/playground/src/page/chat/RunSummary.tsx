import type { Verdict } from '@buildloop/core/client';
import { ChevronRight, CornerDownRight, Play, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { sourceOf } from '../composer/images.js';
import { useDraft } from '../composer/use-draft.js';
import { plural } from '../data/format.js';
import { VerdictBadge } from '../history/VerdictBadge.js';
import { currentVerdict, isBusy, useProject, useView } from '../project/project.js';
import { usePlace } from '../project/use-place.js';
import { usePrompt } from '../project/use-prompt.js';
import { SuggestionChip } from '../ui/SuggestionChip.js';
import { Thumbnail } from '../ui/Thumbnail.js';

/** Once a run has ended: what it left, and what might come next. */
export function RunSummary(): ReactNode {
  const run = useView((view) => (isBusy(view) || view.plan ? undefined : view.run));
  const verdict = useView(currentVerdict);
  if (!run) return null;
  return (
    <>
      {verdict && run.changedFiles.length > 0 && <Result verdict={verdict} changed={run.changedFiles.length} />}
      <NextPrompts />
    </>
  );
}

function Result({ verdict, changed }: { verdict: Verdict; changed: number }): ReactNode {
  const { isMobile } = useProject();
  const [, go] = usePlace();
  const flows = (['passed', 'failed', 'changed', 'removed'] as const).flatMap((status) => {
    const count = verdict.flows?.filter((flow) => flow.status === status).length;
    return count ? `${plural(count, 'flow')} ${status}` : [];
  });
  return (
    <Button
      onPress={() => go({ tab: 'history', version: undefined })}
      className="card flex animate-rise items-center gap-3 p-1.5 pr-3 text-left hover:border-ink/25"
    >
      <Thumbnail source={verdict.thumbnail} isMobile={isMobile} className="w-22 rounded-lg" />
      <span className="flex flex-1 flex-col items-start gap-1">
        <span className="font-medium">{plural(changed, 'file')} changed</span>
        <span className="flex flex-wrap items-center gap-x-2 text-xs text-muted">
          <VerdictBadge verdict={verdict} />
          {flows.join(', ')}
        </span>
      </span>
      <ChevronRight className="text-muted" />
    </Button>
  );
}

function NextPrompts(): ReactNode {
  const { projectId, setup } = useProject();
  const { mode } = useDraft(projectId);
  const { run, messages, verdict } = useView((view) => view);
  const { send, isPending } = usePrompt();

  const followUps = setup.followUps.filter(
    ({ prompt, after = '' }) =>
      verdict &&
      messages[0]?.text.toLowerCase().startsWith(after.toLowerCase()) &&
      !messages.some(({ text }) => text === prompt),
  );
  const last = messages.findLast(({ runId }) => runId);
  return (
    <div className="flex flex-wrap gap-1.5 empty:hidden">
      {(run?.status === 'failed' || run?.status === 'blocked') && last && (
        <SuggestionChip
          icon={RotateCw}
          text="Try again"
          isDisabled={isPending}
          onPress={() => send(last.text, { mode: run.mode, images: last.images?.map(sourceOf) })}
        />
      )}
      {run?.status === 'max_turns' && (
        <SuggestionChip
          icon={Play}
          text="Carry on"
          isDisabled={isPending}
          onPress={() => send('Carry on.', { mode: run.mode })}
        />
      )}
      {followUps.map(({ prompt }) => (
        <SuggestionChip
          key={prompt}
          icon={CornerDownRight}
          text={prompt}
          isDisabled={isPending}
          onPress={() => send(prompt, { mode })}
        />
      ))}
    </div>
  );
}
