import { ArrowDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useView } from '../project/project.js';
import { IconButton } from '../ui/Button.js';
import { Loading } from '../ui/EmptyState.js';
import { Activity } from './Activity.js';
import { ApprovalCard } from './ApprovalCard.js';
import { ChatComposer } from './ChatComposer.js';
import { Message } from './Message.js';
import { Meters } from './Meters.js';
import { PlanCard } from './PlanCard.js';
import { QuestionCard } from './QuestionCard.js';
import { RunSummary } from './RunSummary.js';
import { useFollowLatest } from './use-follow-latest.js';
import { WaitingMessages } from './WaitingMessages.js';

export function Chat(): ReactNode {
  const { scrollRef, contentRef, isAtBottom, scrollToBottom } = useFollowLatest();
  const isLoading = useView(({ seq, connection }) => seq === 0 && connection === 'connecting');
  return (
    <section aria-label="Chat" className="flex min-h-0 flex-1 flex-col">
      <div className="relative min-h-0 flex-1">
        <div
          ref={scrollRef}
          className="relative h-full overflow-y-auto mask-y-from-[calc(100%-0.75rem)] -outline-offset-2"
        >
          <div ref={contentRef} className="mx-auto flex max-w-3xl flex-col gap-3 p-4">
            {isLoading && <Loading label="Loading the conversation" />}
            <Conversation />
            <Requests />
            <RunSummary />
            <Activity />
          </div>
        </div>
        {!isAtBottom && (
          <IconButton
            icon={ArrowDown}
            label="Go to the latest"
            look="outline"
            className="absolute bottom-3 left-1/2 -translate-x-1/2"
            onPress={() => scrollToBottom()}
          />
        )}
      </div>
      <div className="mx-auto w-full max-w-3xl px-3 max-lg:pb-1">
        <WaitingMessages />
        <ChatComposer onSend={() => scrollToBottom()} />
        <Meters />
      </div>
    </section>
  );
}

function Conversation(): ReactNode {
  const messages = useView((view) => view.messages);
  const plan = useView((view) => view.plan);
  // The card takes the place of the reply that made the plan, but not of a build that failed to start on it.
  const last = messages.at(-1);
  const shown = plan && last?.role === 'assistant' && !last.outcome ? messages.slice(0, -1) : messages;
  return (
    <>
      {shown.map((message) => (
        <Message key={message.id} message={message} />
      ))}
      {plan && <PlanCard plan={plan} />}
    </>
  );
}

/** What the run waits for. */
function Requests(): ReactNode {
  const questions = useView((view) => view.questions);
  const approvals = useView((view) => view.approvals);
  return [
    ...questions.map((question) => <QuestionCard key={question.questionId} {...question} />),
    ...approvals.map((approval) => <ApprovalCard key={approval.approvalId} {...approval} />),
  ];
}
