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

/** Props for `Chat`. */
export interface ChatProps extends PartProps {
  /**
   * Returns the follow-up prompts to suggest after a run ends. The function is called with the project's current view.
   */
  suggest?: Suggest;
}

/**
 * Shows a project's conversation, including the model's questions, approval requests and plans. The component fills the
 * height of its container.
 *
 * @example
 * ```tsx
 * import { Chat } from '@buildloop/react';
 *
 * export const Conversation = () => <Chat url="/vibe" projectId="habits" />;
 * ```
 */
export function Chat({ suggest, ...props }: ChatProps): ReactNode {
  return (
    <Root {...props} part="chat">
      <ChatPane suggest={suggest} />
    </Root>
  );
}

/**
 * Shows the message box in which the user writes prompts. During a run, the user can also steer the model, queue a
 * prompt, answer a question or stop the run.
 *
 * @example
 * ```tsx
 * import { Composer } from '@buildloop/react';
 *
 * export const PromptBox = () => <Composer url="/vibe" projectId="habits" />;
 * ```
 */
export function Composer(props: PartProps): ReactNode {
  return (
    <Root {...props} part="composer">
      <ComposerPane />
    </Root>
  );
}

/**
 * Shows the project's running app. If the user picks an element in the app, the element is attached to the next prompt
 * from the same project's `Composer`.
 *
 * @example
 * ```tsx
 * import { Preview } from '@buildloop/react';
 *
 * export const App = () => <Preview url="/vibe" projectId="habits" style={{ height: 600 }} />;
 * ```
 */
export function Preview(props: PartProps): ReactNode {
  return (
    <Root {...props} part="preview">
      <PreviewPane />
    </Root>
  );
}

/**
 * Shows the project's file tree and a code editor. The editor's JavaScript is loaded when the component is first
 * rendered.
 *
 * @example
 * ```tsx
 * import { Files } from '@buildloop/react';
 *
 * export const Code = () => <Files url="/vibe" projectId="habits" style={{ height: 600 }} />;
 * ```
 */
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

/**
 * Shows the project's versions, with the changes and the verdict of each version. The user can restore a version or
 * undo its changes.
 *
 * @example
 * ```tsx
 * import { History } from '@buildloop/react';
 *
 * export const Versions = () => <History url="/vibe" projectId="habits" style={{ height: 600 }} />;
 * ```
 */
export function History(props: PartProps): ReactNode {
  return (
    <Root {...props} part="history">
      <HistoryPane />
    </Root>
  );
}
