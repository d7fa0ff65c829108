import type { MessageView } from '@buildloop/core/client';
import { Brain, Check, CornerDownRight, ListChecks, ShieldAlert } from 'lucide-react';
import { type FC, memo, type ReactNode } from 'react';
import { sourceOf } from '../composer/images.js';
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

function Prompt({ text, images = [], mode, steering, planId }: MessageView): ReactNode {
  return (
    <article aria-label="You" className="my-1.5 ml-10 flex flex-col items-end gap-1.5 first:mt-0">
      {images.length > 0 && (
        <div className="flex flex-wrap justify-end gap-1.5">
          {images.map((image, index) => (
            <img
              key={index}
              src={sourceOf(image)}
              alt={`Attachment ${index + 1}`}
              className="h-24 max-w-48 rounded-xl border object-cover"
            />
          ))}
        </div>
      )}
      {planId ? (
        <Badge icon={Check} tone="plan" title="Approved the plan" />
      ) : (
        <p className="max-h-80 overflow-y-auto rounded-2xl rounded-br-md bg-ink/7 px-3.5 py-2 leading-relaxed whitespace-pre-wrap wrap-anywhere">
          {text}
        </p>
      )}
      {mode === 'plan' && <Badge icon={ListChecks} tone="plan" title="Plan first" />}
      {steering && <Badge icon={CornerDownRight} tone="muted" title="Steered the run" />}
    </article>
  );
}

function Reply({ thinking, text, calls, streaming, failedCheck }: MessageView): ReactNode {
  const isThinking = streaming && !text && calls.length === 0;
  return (
    <article aria-label="Reply" aria-busy={streaming} className="flex flex-col gap-2.5 empty:hidden">
      {thinking && (
        <StepRow icon={Brain} verb={isThinking ? 'Thinking' : 'Thought it through'} isBare startsOpen={isThinking}>
          <p className="border-l-2 pl-3 text-[13px]/5 whitespace-pre-wrap text-muted wrap-anywhere">{thinking}</p>
        </StepRow>
      )}
      {text && <Markdown text={text} />}
      {calls.length > 0 && <Calls calls={calls} />}
      {failedCheck && (
        <div className="rounded-xl border border-warn/25 bg-warn/8 p-1">
          <StepRow icon={ShieldAlert} tone="warn" verb="The checks found a problem and sent it back">
            <pre className="printout">{failedCheck.output}</pre>
          </StepRow>
        </div>
      )}
    </article>
  );
}
