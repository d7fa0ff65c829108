import { useMutation, useQuery } from '@tanstack/react-query';
import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { client } from '../data/client.js';
import { useProject } from '../project/project.js';
import { Button } from '../ui/Button.js';
import { useReleases } from './use-releases.js';

/** Visitors can shape the log, so it must not reach the model as the user's words. */
const FIX_PROMPT = "The published site's server has errors in its log. Find the cause and fix it.";
/** No event says that it has grown. */
const REFRESH_MS = 3_000;
const SHOWN_LINES = 100;
const ROUTINE = '[The server has started.]';

/** What the newest release's server, and the live one's, have printed. While that is only routine, it shows nothing. */
export function ServerLog({ onFix }: { onFix(): void }): ReactNode {
  const { projectId } = useProject();
  const watched = useReleases().filter(({ hasServer, isLive }, index) => hasServer && (isLive || index === 0));
  const { data = [] } = useQuery({
    queryKey: [projectId, 'site logs'],
    queryFn: () => client.releases.logs(projectId),
    enabled: watched.length > 0,
    refetchInterval: REFRESH_MS,
  });
  const fix = useMutation({
    mutationFn: () =>
      client.releases.reportLogs(projectId).then(() => client.send({ projectId, prompt: FIX_PROMPT, queue: true })),
    onSuccess: onFix,
  });
  const lines = data.filter(
    ({ releaseId, text }) => text !== ROUTINE && watched.some((each) => each.releaseId === releaseId),
  );
  if (lines.length === 0) return null;
  return (
    <section aria-label="Server log" className="flex flex-col gap-2 border-t pt-3">
      <h3 className="text-[13px] font-medium">Server log</h3>
      {/* Reversed, so that it opens at its end. */}
      <pre className="printout flex flex-col-reverse">
        {lines
          .slice(-SHOWN_LINES)
          .map(({ text }) => text)
          .join('\n')}
      </pre>
      <Button className="self-end" isPending={fix.isPending} onPress={() => fix.mutate()}>
        <Wrench />
        Fix this
      </Button>
    </section>
  );
}
