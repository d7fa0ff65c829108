// The parts of a builder, each of which also stands alone.
import { lazy, type ReactNode, Suspense } from 'react';
import { ChatPane, type Suggest } from './chat/ChatPane.js';
import { ComposerPane } from './composer/ComposerPane.js';
import { HistoryPane } from './history/HistoryPane.js';
import { PreviewPane } from './preview/PreviewPane.js';
import { type PartProps, Root } from './Root.js';
import { useWords } from './state/settings.js';
import { Loading } from './ui/EmptyState.js';

// CodeMirror is as large as all the rest.
const FilesPane = lazy(async () => ({ default: (await import('./files/FilesPane.js')).FilesPane }));

export interface ChatProps extends PartProps {
  /** Prompts to offer once a run has ended. */
  suggest?: Suggest;
}

/**
 * The conversation, with its questions, approvals and plans. It fills the height that it is given.
 *
 * @example
 * <Chat url="/vibe" projectId="habits" />
 */
export function Chat({ suggest, ...props }: ChatProps): ReactNode {
  return (
    <Root {...props} part="chat">
      <ChatPane suggest={suggest} />
    </Root>
  );
}

/** The box in which prompts are written. It also steers, queues, answers a question and stops a run. */
export function Composer(props: PartProps): ReactNode {
  return (
    <Root {...props} part="composer">
      <ComposerPane />
    </Root>
  );
}

/** The running app. An element that is picked in it goes with the next prompt of this project's `Composer`. */
export function Preview(props: PartProps): ReactNode {
  return (
    <Root {...props} part="preview">
      <PreviewPane />
    </Root>
  );
}

/** The file tree and the editor, whose code is loaded when this is first shown. */
export function Files(props: PartProps): ReactNode {
  return (
    <Root {...props} part="files">
      <Suspense fallback={<OpeningEditor />}>
        <FilesPane />
      </Suspense>
    </Root>
  );
}

function OpeningEditor(): ReactNode {
  const w = useWords();
  return <Loading label={w.openingEditor} />;
}

/** The project's versions, with their changes and verdicts. It restores and undoes. */
export function History(props: PartProps): ReactNode {
  return (
    <Root {...props} part="history">
      <HistoryPane />
    </Root>
  );
}
