import type { ProjectSnapshot, RunView, Verdict } from '@buildloop/core/client';
import { ChevronRight, CornerDownRight, Play, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { sourceOf } from '../composer/images.js';
import { useMode } from '../composer/use-mode.js';
import { VerdictBadge } from '../history/VerdictBadge.js';
import { currentVerdict, isBusy, useIsMobile, usePlace, usePrompt, useView } from '../state/project.js';
import { useSettings, useWords } from '../state/settings.js';
import { SuggestionChip } from '../ui/SuggestionChip.js';
import { Thumbnail } from '../ui/Thumbnail.js';

export type Suggest = (view: ProjectSnapshot) => string[];

/** Once a run has ended: what it left, and what might come next. */
export function RunSummary({ suggest }: { suggest?: Suggest }): ReactNode {
  const run = useView((view) => (isBusy(view) ? undefined : view.run));
  const verdict = useView(currentVerdict);
  if (!run) return null;
  return (
    <>
      {verdict && run.changedFiles.length > 0 && <Result verdict={verdict} changed={run.changedFiles.length} />}
      <NextPrompts run={run} suggest={suggest} />
    </>
  );
}

function Result({ verdict, changed }: { verdict: Verdict; changed: number }): ReactNode {
  const { words: w, hasTabs } = useSettings();
  const [, go] = usePlace();
  const flows = (['passed', 'failed', 'changed', 'removed'] as const).flatMap((status) => {
    const count = verdict.flows?.filter((flow) => flow.status === status).length;
    return count ? w.flowCount(count, status) : [];
  });
  return (
    <Button
      isDisabled={!hasTabs}
      onPress={() => go({ tab: 'history', version: undefined })}
      className="bl-card bl-result"
    >
      <Thumbnail source={verdict.thumbnail} isMobile={useIsMobile()} />
      <span className="bl-grow">
        <b>{w.filesChanged(changed)}</b>
        <span className="bl-details">
          <VerdictBadge verdict={verdict} />
          {flows.join(', ')}
        </span>
      </span>
      {hasTabs && <ChevronRight data-tone="muted" />}
    </Button>
  );
}

function NextPrompts({ run: { status, mode: runMode }, suggest }: { run: RunView; suggest?: Suggest }): ReactNode {
  const w = useWords();
  const view = useView((whole) => whole);
  const { toSend: mode } = useMode();
  const { send, isPending } = usePrompt();
  const last = view.messages.findLast(({ runId }) => runId);
  const carryOn = (): void => send(w.carryOnPrompt, { mode: runMode });
  // The prompt of an approval is the engine's wording, which the model has already.
  const tryAgain = (): void =>
    !last || last.planId
      ? carryOn()
      : send(last.text, { mode: runMode, images: last.images?.map(sourceOf), selection: last.selection });
  // A build that never began has left its plan's own button.
  if (view.plan && runMode === 'build') return null;

  return (
    <div className="bl-suggestions">
      {(status === 'failed' || status === 'blocked') && (
        <SuggestionChip icon={RotateCw} text={w.tryAgain} isDisabled={isPending} onPress={tryAgain} />
      )}
      {(status === 'max_turns' || status === 'aborted') && (
        <SuggestionChip icon={Play} text={w.carryOn} isDisabled={isPending} onPress={carryOn} />
      )}
      {(view.plan ? [] : (suggest?.(view) ?? [])).map((prompt) => (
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
