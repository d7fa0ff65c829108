import type { ReactNode } from 'react';
import { useOpenProject, usePrompt } from '../state/project.js';
import { useCommand, useRead } from '../state/requests.js';
import { useWords } from '../state/settings.js';
import { FixButton } from '../ui/Button.js';
import { useReleases } from './Releases.js';

/** No event says that it has grown. */
const REFRESH_MS = 3_000;
const SHOWN_LINES = 100;
const ROUTINE = '[The server has started.]';

/** What the newest release's server, and the live one's, have printed. While that is only routine, it shows nothing. */
export function ServerLog({ onFix }: { onFix(): void }): ReactNode {
  const w = useWords();
  const { client, projectId } = useOpenProject();
  const prompt = usePrompt();
  const watched = useReleases().filter(({ hasServer, isLive }, index) => hasServer && (isLive || index === 0));
  const { data = [] } = useRead({
    queryKey: [projectId, 'site logs'],
    queryFn: () => client.releases.logs(projectId),
    enabled: watched.length > 0,
    refetchInterval: REFRESH_MS,
  });
  const fix = useCommand(async () => {
    // Visitors can shape the log, so it must not reach the model as the user's words.
    await client.releases.reportLogs(projectId);
    prompt.send(w.fixServerPrompt);
    onFix();
  });
  const lines = data.filter(
    ({ releaseId, text }) => text !== ROUTINE && watched.some((each) => each.releaseId === releaseId),
  );
  if (lines.length === 0) return null;
  return (
    <section aria-label={w.serverLog} className="bl-dialog-section">
      <h3>{w.serverLog}</h3>
      <pre className="bl-printout" data-from-end>
        {lines
          .slice(-SHOWN_LINES)
          .map(({ text }) => text)
          .join('\n')}
      </pre>
      <div className="bl-actions">
        <FixButton isPending={fix.isPending} onPress={() => fix.mutate()} />
      </div>
    </section>
  );
}
