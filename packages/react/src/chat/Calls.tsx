import type { CallView } from '@buildloop/core/client';
import { Ban, CircleStop, CircleX, Ellipsis, Pause } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { sourceOf } from '../composer/images.js';
import { usePlace, useView } from '../state/project.js';
import { useSettings, useWords } from '../state/settings.js';
import { Button } from '../ui/Button.js';
import { describeCall } from './describe-call.js';
import { Markdown } from './Markdown.js';
import { StepRow } from './StepRow.js';

const SHOWN_AT_FIRST = 4;
/** Only a failure is red. The other two are the user's own doing. */
const SETBACKS = {
  failed: { icon: CircleX, tone: 'bad' },
  denied: { icon: Ban, tone: 'muted' },
  stopped: { icon: CircleStop, tone: 'muted' },
} as const;

const isSetback = (status: CallView['status']): status is keyof typeof SETBACKS => status in SETBACKS;

/** The tool calls of one reply. Of many, only the last few show at first, with those that failed or needed approval. */
export function Calls({ calls }: { calls: CallView[] }): ReactNode {
  const w = useWords();
  const [showsAll, setShowsAll] = useState(false);
  const questions = calls.filter(({ name, status }) => name === 'ask_user' && !isSetback(status));
  const work = calls.filter((call) => !questions.includes(call));
  const isFolded = !showsAll && work.length > SHOWN_AT_FIRST + 1;
  const shown = work.filter(
    ({ status, approval }, index) =>
      !isFolded || approval || status === 'failed' || status === 'denied' || index >= work.length - SHOWN_AT_FIRST,
  );
  return (
    <>
      {work.length > 0 && (
        <div className="bl-card bl-steps">
          {shown.length < work.length && (
            <AriaButton onPress={() => setShowsAll(true)} className="bl-step" data-tone="muted">
              <Ellipsis />
              {w.earlierCalls(work.length - shown.length)}
            </AriaButton>
          )}
          {shown.map((call) => (
            <Call key={call.callId} call={call} isLast={call === calls.at(-1)} />
          ))}
        </div>
      )}
      {questions.map((call) => call.status === 'done' && <Answered key={call.callId} {...call} />)}
    </>
  );
}

const Call = memo(function Call({ call, isLast }: { call: CallView; isLast: boolean }) {
  const { words: w, hasTabs } = useSettings();
  const [, go] = usePlace();
  const { status, output, input, images = [], progress = {} } = call;
  const { icon, order, done, subject } = describeCall(call, w);
  const isHeld = useView(({ run }) => status === 'waiting' || (status === 'running' && run?.status === 'waiting'));
  // A call counts as being written until the whole reply is, but the model has moved on from all but the last.
  const isWorking = status === 'writing' ? isLast : status === 'running' && !isHeld;
  const printed = output || Object.values(progress).join('\n');
  const isFile = call.name.endsWith('_file') && call.name !== 'delete_file' && status === 'done';
  const look = isSetback(status)
    ? { ...SETBACKS[status], verb: `${{ failed: w.failed, denied: w.denied, stopped: w.stopped }[status]}: ${order}` }
    : { icon: isHeld ? Pause : icon, verb: status === 'done' ? done : order };
  return (
    <StepRow {...look} subject={subject} isWorking={isWorking} startsOpen={isWorking}>
      {printed && (
        <>
          <pre className="bl-printout" data-from-end={isWorking || undefined}>
            {printed}
          </pre>
          {images.map((image) => (
            <img key={image.data} src={sourceOf(image)} alt={w.seenByModel} />
          ))}
          {isFile && hasTabs && (
            <Button onPress={() => go({ tab: 'code', file: String(input?.path).replace(/^\.\//, '') })}>
              {w.openFile}
            </Button>
          )}
        </>
      )}
    </StepRow>
  );
});

function Answered({ input, output }: CallView): ReactNode {
  return (
    <div className="bl-card bl-answered">
      <Markdown text={String(input?.question)} />
      <p>{output.replace('The user answered: ', '')}</p>
    </div>
  );
}
