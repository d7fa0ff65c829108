import type { Plan } from '@buildloop/core/client';
import { useMutation } from '@tanstack/react-query';
import { Hammer, ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { setDraftMode } from '../composer/use-draft.js';
import { client } from '../data/client.js';
import { useProject } from '../project/project.js';
import { Button } from '../ui/Button.js';
import { Markdown } from './Markdown.js';

export function PlanCard({ plan: { planId, text } }: { plan: Plan }): ReactNode {
  const { projectId } = useProject();
  const approve = useMutation({
    mutationFn: () => client.approvePlan({ projectId, planId }),
    onSuccess: () => setDraftMode(projectId, 'build'),
  });
  return (
    <section aria-label="Plan" className="card overflow-hidden border-plan/30">
      <p className="flex items-center gap-2 bg-plan/8 px-3.5 py-2 text-[13px] font-medium text-plan">
        <ListChecks />
        Plan
        <span className="ml-auto font-normal">Nothing has changed yet</span>
      </p>
      <div className="p-3.5">
        <Markdown text={text} />
      </div>
      <div className="flex items-center justify-between gap-3 border-t py-2.5 pr-2.5 pl-3.5">
        <p className="text-[13px] text-muted">Or reply to change it.</p>
        <Button look="primary" isPending={approve.isPending} onPress={() => approve.mutate()}>
          <Hammer />
          Approve and build
        </Button>
      </div>
    </section>
  );
}
