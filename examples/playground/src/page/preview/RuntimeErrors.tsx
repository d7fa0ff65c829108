import { Bug, Wrench } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plural } from '../data/format.js';
import { isBusy, useView } from '../project/project.js';
import { usePrompt } from '../project/use-prompt.js';
import { Button } from '../ui/Button.js';
import { Notice } from '../ui/Notice.js';

/** The engine gives the model the errors themselves, quoted as untrusted text, so the prompt must not repeat them. */
const FIX_PROMPT = 'Fix the error that the app threw in my browser.';

/** What the app has thrown in this browser. During a run it may be half written, so nothing is shown then. */
export function RuntimeErrors(): ReactNode {
  const errors = useView(({ preview }) => preview.errors);
  const busy = useView(isBusy);
  const [dismissed, setDismissed] = useState<string[]>();
  const prompt = usePrompt();
  if (busy || errors.length === 0 || errors === dismissed) return null;

  const distinct = [...new Set(errors)];
  return (
    <div role="alert" className="absolute inset-x-3 bottom-3 mx-auto max-w-xl rounded-xl shadow-float">
      <Notice
        icon={Bug}
        tone="bad"
        title={`The app threw ${distinct.length === 1 ? 'an error' : plural(distinct.length, 'error')}`}
      >
        <pre className="printout max-h-28">{distinct.join('\n\n')}</pre>
        <div className="flex justify-end gap-2">
          <Button look="ghost" onPress={() => setDismissed(errors)}>
            Dismiss
          </Button>
          <Button look="primary" isPending={prompt.isPending} onPress={() => prompt.send(FIX_PROMPT)}>
            <Wrench />
            Fix this
          </Button>
        </div>
      </Notice>
    </div>
  );
}
