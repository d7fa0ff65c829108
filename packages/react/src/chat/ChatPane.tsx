import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useOpenProject, useView } from '../state/project.js';
import { useCommand } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Button, IconButton } from '../ui/Button.js';
import { Loading } from '../ui/EmptyState.js';
import { Activity } from './Activity.js';
import { ApprovalCard } from './ApprovalCard.js';
import { ConnectionBanner } from './ConnectionBanner.js';
import { Message } from './Message.js';
import { PlanCard } from './PlanCard.js';
import { QuestionCard } from './QuestionCard.js';
import { RunSummary, type Suggest } from './RunSummary.js';
import { useFollowLatest } from './use-follow-latest.js';

export type { Suggest };

export function ChatPane({ suggest }: { suggest?: Suggest }): ReactNode {
  const w = useWords();
  const { events } = useOpenProject();
  const { scrollRef, contentRef, isAtBottom, scrollToBottom } = useFollowLatest();
  const isLoading = useView(({ seq, connection }) => seq === 0 && connection === 'connecting');
  useEffect(() => {
    const follow = (): unknown => scrollToBottom();
    events.addEventListener('sent', follow);
    return () => events.removeEventListener('sent', follow);
  }, [events, scrollToBottom]);

  return (
    <section aria-label={w.conversation} className="bl-chat">
      <div ref={scrollRef} className="bl-chat-scroller">
        <div ref={contentRef} className="bl-chat-content">
          {isLoading && <Loading label={w.loadingConversation} />}
          <ShowEarlier />
          <Conversation />
          <Requests />
          <RunSummary suggest={suggest} />
          <Activity />
        </div>
      </div>
      {!isAtBottom && (
        <IconButton
          icon={ArrowDown}
          label={w.goToLatest}
          look="outline"
          className="bl-to-latest"
          onPress={() => scrollToBottom()}
        />
      )}
      <ConnectionBanner />
    </section>
  );
}

function ShowEarlier(): ReactNode {
  const w = useWords();
  const hasEarlier = useView((view) => view.hasEarlier);
  const { mutate, isPending } = useCommand(useOpenProject().store.loadEarlier);
  if (!hasEarlier) return null;
  return (
    <Button look="ghost" className="bl-show-earlier" isPending={isPending} onPress={() => mutate(undefined)}>
      {w.showEarlier}
    </Button>
  );
}

/** A plan that waits is a card at the end, after any questions about it, in place of the reply that made it. */
function Conversation(): ReactNode {
  const messages = useView((view) => view.messages);
  const plan = useView((view) => view.plan);
  return (
    <>
      {messages.map(
        (message) => (!plan || message.proposes !== plan.planId) && <Message key={message.id} message={message} />,
      )}
      {plan && <PlanCard key={plan.planId} plan={plan} />}
    </>
  );
}

/** What the run waits for. An approval that is decided keeps its place until all are, so that no other moves under the pointer. */
function Requests(): ReactNode {
  const questions = useView((view) => view.questions);
  const calls = useView(({ approvals, messages }) => (approvals.length > 0 ? messages.at(-1)?.calls : undefined));
  return [
    ...questions.map((question) => <QuestionCard key={question.questionId} {...question} />),
    ...(calls ?? []).map(({ approval }) => approval && <ApprovalCard key={approval.approvalId} {...approval} />),
  ];
}
