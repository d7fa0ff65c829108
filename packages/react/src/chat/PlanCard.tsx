import type { Plan } from '@buildloop/core/client';
import { Hammer, ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { useOpenProject } from '../state/project.js';
import { useCommand } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { Button } from '../ui/Button.js';
import { Markdown } from './Markdown.js';

export function PlanCard({ plan: { planId, text } }: { plan: Plan }): ReactNode {
  const w = useWords();
  const { client, projectId } = useOpenProject();
  const approve = useCommand(() => client.approvePlan({ projectId, planId }));
  return (
    <section aria-label={w.plan} className="bl-card bl-plan">
      <header>
        <ListChecks />
        <b className="bl-grow">{w.plan}</b>
        {w.nothingChangedYet}
      </header>
      <Markdown text={text} />
      <footer>
        <p className="bl-note bl-grow">{w.replyToPlan}</p>
        <Button look="primary" isPending={approve.isPending} onPress={() => approve.mutate()}>
          <Hammer />
          {w.approvePlan}
        </Button>
      </footer>
    </section>
  );
}
