import type { CallView } from '@buildloop/core/client';
import { CircleX, Ellipsis, Pause } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { Button as AriaButton } from 'react-aria-components';
import { sourceOf } from '../composer/images.js';
import { useView } from '../project/project.js';
import { usePlace } from '../project/use-place.js';
import { Button } from '../ui/Button.js';
import { describeCall } from './describe-call.js';
import { StepRow } from './StepRow.js';

const SHOWN_AT_FIRST = 4;
const SETBACKS: Partial<Record<CallView['status'], string>> = { failed: 'Failed', denied: 'Denied' };

/** The tool calls of one reply. Of many, only the last few and the failures show at first. */
export function Calls({ calls }: { calls: CallView[] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const questions = calls.filter(({ name, status }) => name === 'ask_user' && !SETBACKS[status]);
  const work = calls.filter((call) => !questions.includes(call));
  const isFolded = !showsAll && work.length > SHOWN_AT_FIRST + 1;
  const shown = work.filter(
    ({ status }, index) => !isFolded || SETBACKS[status] || index >= work.length - SHOWN_AT_FIRST,
  );
  return (
    <>
      {work.length > 0 && (
        <div className="card p-1">
          {shown.length < work.length && (
            <AriaButton
              onPress={() => setShowsAll(true)}
              className="flex h-7.5 w-full items-center gap-2 rounded-lg px-2 text-[13px] text-muted -outline-offset-2 hover:bg-wash"
            >
              <Ellipsis className="size-3.5" />
              {work.length - shown.length} earlier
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
  const { status, output, input, images = [], progress = {} } = call;
  const { icon, order, done, subject } = describeCall(call);
  const isHeld = useView(({ run }) => status === 'waiting' || (status === 'running' && run?.status === 'waiting'));
  // A call counts as being written until the whole reply is, but the model has moved on from all but the last.
  const isWorking = status === 'writing' ? isLast : status === 'running' && !isHeld;
  const printed = output || Object.values(progress).join('\n');
  const isFile = call.name.endsWith('_file') && call.name !== 'delete_file' && status === 'done';
  const setback = SETBACKS[status];
  return (
    <StepRow
      icon={setback ? CircleX : isHeld ? Pause : icon}
      tone={setback ? 'bad' : 'muted'}
      verb={status === 'done' ? done : setback ? `${setback}: ${order}` : order}
      subject={subject}
      isWorking={isWorking}
      startsOpen={isWorking}
    >
      {printed && (
        <>
          {/* A reversed column stays scrolled to its end as output arrives. */}
          <pre className={isWorking ? 'printout flex flex-col-reverse' : 'printout'}>{printed}</pre>
          {images.map((image) => (
            <img key={image.data} src={sourceOf(image)} alt="What the model saw" className="rounded-lg border" />
          ))}
          {isFile && <OpenFile path={String(input?.path)} />}
        </>
      )}
    </StepRow>
  );
});

function OpenFile({ path }: { path: string }): ReactNode {
  const [, go] = usePlace();
  return (
    <Button className="self-start" onPress={() => go({ tab: 'code', file: path.replace(/^\.\//, '') })}>
      Open the file
    </Button>
  );
}

function Answered({ input, output }: CallView): ReactNode {
  return (
    <div className="card px-3 py-2.5 text-[13px]/5 wrap-anywhere">
      <p className="text-muted">{String(input?.question)}</p>
      <p className="font-medium">{output.replace('The user answered: ', '')}</p>
    </div>
  );
}
