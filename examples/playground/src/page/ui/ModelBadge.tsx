import { Cpu, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, DialogTrigger } from 'react-aria-components';
import type { Setup } from '../../api.js';
import { Dialog } from './Dialog.js';
import { Badge } from './Notice.js';

/** Says who is building. For the script, it also leads to a real model. */
export function ModelBadge({ setup }: { setup: Setup }): ReactNode {
  if (!setup.scripted) return <Badge icon={Cpu} tone="muted" title={setup.model} />;
  return (
    <DialogTrigger>
      <Button className="flex shrink-0 rounded-full">
        <Badge icon={ScrollText} tone="warn" title="Script, not a model" />
      </Button>
      <ConnectModelDialog />
    </DialogTrigger>
  );
}

export function ConnectModelDialog(): ReactNode {
  return (
    <Dialog title="Connect a real model">
      <p className="text-muted">
        For now a script plays the model’s part, and knows only the suggested prompts. The engine, its checks, the
        sandbox and the preview are real. To build anything, stop the playground and start it with one of these keys:
      </p>
      <pre className="printout">
        {['ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'].map((name) => `${name}=… npm start\n`)}
      </pre>
      <p className="text-muted">Or name an OpenAI-compatible endpoint, such as Ollama:</p>
      <pre className="printout">npm start -- --base-url http://localhost:11434/v1 --model qwen3-coder</pre>
    </Dialog>
  );
}
