import type { QuestionView } from '@buildloop/core/client';
import { ArrowUp, KeyRound, MessageCircleQuestion } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { useOpenProject } from '../state/project.js';
import { useCommand } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { useStoredText } from '../state/stored.js';
import { IconButton } from '../ui/Button.js';
import { Notice } from '../ui/Notice.js';
import { Markdown } from './Markdown.js';

export function QuestionCard({ questionId, question, options = [], secret }: QuestionView): ReactNode {
  const w = useWords();
  const { client, projectId } = useOpenProject();
  const stored = useStoredText(`answer:${projectId}:${questionId}`);
  const unstored = useState('');
  const [typed, setTyped] = secret ? unstored : stored;
  const { mutate: reply, isPending } = useCommand(
    (answer: string) => client.answer({ projectId, questionId, answer }),
    {
      onSuccess: () => setTyped(''),
    },
  );
  const hint = options.length > 0 ? w.otherAnswerHint : w.answerHint;

  return (
    <Notice icon={secret ? KeyRound : MessageCircleQuestion} tone="accent" title={<Markdown text={question} />}>
      <div className="bl-answers" data-secret={secret ? true : undefined}>
        {[...new Set(options)].map((option) => (
          <Button key={option} isPending={isPending} onPress={() => reply(option)} className="bl-option">
            {option}
          </Button>
        ))}
        <form
          onSubmit={(event) => {
            event.preventDefault();
            reply(typed.trim());
          }}
        >
          <input
            aria-label={secret ?? w.yourAnswer}
            {...(secret && { type: 'password', autoComplete: 'off' })}
            placeholder={secret ? w.secretHint : hint}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            className="bl-input"
          />
          <IconButton type="submit" icon={ArrowUp} label={w.answer} isDisabled={!typed.trim() || isPending} />
        </form>
      </div>
    </Notice>
  );
}
