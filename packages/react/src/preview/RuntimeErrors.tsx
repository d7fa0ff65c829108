import { Bug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { isBusy, usePrompt, useView } from '../state/project.js';
import { useWords } from '../state/settings.js';
import { Button, FixButton } from '../ui/Button.js';
import { Notice } from '../ui/Notice.js';

/** What the app has thrown in this browser. During a run it may be half written, so nothing is shown then. */
export function RuntimeErrors(): ReactNode {
  const w = useWords();
  const errors = useView(({ preview }) => preview.errors);
  const busy = useView(isBusy);
  const [dismissed, setDismissed] = useState<string[]>();
  const prompt = usePrompt();
  if (busy || errors.length === 0 || errors === dismissed) return null;

  const distinct = [...new Set(errors)];
  // The engine gives the model the errors themselves, quoted as untrusted text, so the prompt must not repeat them.
  const fix = (): void => prompt.send(w.fixErrorPrompt);
  return (
    <div role="alert" className="bl-runtime-errors">
      <Notice icon={Bug} tone="bad" title={w.appThrew(distinct.length)}>
        <pre className="bl-printout">{distinct.join('\n\n')}</pre>
        <div className="bl-actions">
          <Button look="ghost" onPress={() => setDismissed(errors)}>
            {w.dismiss}
          </Button>
          <FixButton look="primary" isPending={prompt.isPending} onPress={fix} />
        </div>
      </Notice>
    </div>
  );
}
