import type { MessageView } from '@buildloop/core/client';
import { Brain, Check, CornerDownRight, ListChecks, ShieldAlert } from 'lucide-react';
import { type FC, memo, type ReactNode } from 'react';
import { sourceOf } from '../composer/images.js';
import { SelectionBadge } from '../preview/SelectionBadge.js';
import { useWords } from '../state/settings.js';
import { formatTime } from '../ui/format.js';
import { Badge } from '../ui/Notice.js';
import { Calls } from './Calls.js';
import { Markdown } from './Markdown.js';
import { RunEnding } from './RunEnding.js';
import { StepRow } from './StepRow.js';

/** The client keeps a finished message's identity, so only the one that is streaming renders again. */
export const Message: FC<{ message: MessageView }> = memo(function Message({ message }) {
  return (
    <>
      {message.role === 'user' ? <Prompt {...message} /> : <Reply {...message} />}
      {message.outcome && <RunEnding {...message.outcome} />}
    </>
  );
});

function Prompt({ text, images = [], selection, mode, steering, planId, at }: MessageView): ReactNode {
  const w = useWords();
  return (
    <article aria-label={w.you} title={at ? formatTime(at) : undefined} className="bl-prompt">
      {images.length > 0 && (
        <div className="bl-actions">
          {images.map((image, index) => (
            <img key={index} src={sourceOf(image)} alt={w.attachment(index + 1)} />
          ))}
        </div>
      )}
      {selection && <SelectionBadge selection={selection} />}
      {planId ? <Badge icon={Check} tone="plan" title={w.approvedPlan} /> : <p>{text}</p>}
      {mode === 'plan' && <Badge icon={ListChecks} tone="plan" title={w.planFirst} />}
      {steering && <Badge icon={CornerDownRight} tone="muted" title={w.steered} />}
    </article>
  );
}

function Reply({ thinking, text, calls, streaming, failedCheck }: MessageView): ReactNode {
  const w = useWords();
  const isThinking = streaming && !text && calls.length === 0;
  return (
    <article aria-label={w.reply} aria-busy={streaming} className="bl-reply">
      {thinking && (
        <div className="bl-thinking">
          <StepRow icon={Brain} verb={isThinking ? w.thinking : w.thought} startsOpen={isThinking}>
            <p className="bl-note">{thinking}</p>
          </StepRow>
        </div>
      )}
      {text && <Markdown text={text} />}
      {calls.length > 0 && <Calls calls={calls} />}
      {failedCheck && (
        <div className="bl-steps bl-failed-check">
          <StepRow icon={ShieldAlert} tone="warn" verb={w.checkSentBack}>
            <pre className="bl-printout">{failedCheck.output}</pre>
          </StepRow>
        </div>
      )}
    </article>
  );
}
