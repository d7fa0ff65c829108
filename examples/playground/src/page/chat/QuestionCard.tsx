import type { QuestionView } from '@buildloop/core/client';
import { useMutation } from '@tanstack/react-query';
import clsx from 'clsx';
import { ArrowUp, KeyRound, MessageCircleQuestion } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import { client } from '../data/client.js';
import { useStoredText } from '../data/stored.js';
import { useProject } from '../project/project.js';
import { IconButton } from '../ui/Button.js';
import { Notice } from '../ui/Notice.js';

export function QuestionCard({ questionId, question, options = [], secret }: QuestionView): ReactNode {
  const { projectId } = useProject();
  const stored = useStoredText(`answer:${projectId}:${questionId}`);
  const unstored = useState('');
  const [typed, setTyped] = secret ? unstored : stored;
  const { mutate: reply, isPending } = useMutation({
    mutationFn: (answer: string) => client.answer({ projectId, questionId, answer }),
    onSuccess: () => setTyped(''),
  });

  return (
    <Notice icon={secret ? KeyRound : MessageCircleQuestion} tone="accent" title={question}>
      <div className={clsx('flex gap-1.5', secret ? 'flex-col-reverse' : 'flex-col')}>
        {[...new Set(options)].map((option) => (
          <Button
            key={option}
            isPending={isPending}
            onPress={() => reply(option)}
            className="rounded-lg bg-wash px-3 py-2 text-left font-medium transition-colors wrap-anywhere hover:bg-accent/12 hover:text-accent"
          >
            {option}
          </Button>
        ))}
        <form
          className="relative flex"
          onSubmit={(event) => {
            event.preventDefault();
            reply(typed.trim());
          }}
        >
          <input
            aria-label={secret ?? 'Your answer'}
            {...(secret && { type: 'password', autoComplete: 'off' })}
            placeholder={
              secret
                ? 'Paste it here. The model never sees it'
                : options.length > 0
                  ? 'Something else…'
                  : 'Your answer…'
            }
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            className="field flex-1 pr-10"
          />
          <IconButton
            type="submit"
            icon={ArrowUp}
            label="Answer"
            isDisabled={!typed.trim() || isPending}
            className="absolute top-0.5 right-0.5"
          />
        </form>
      </div>
    </Notice>
  );
}
