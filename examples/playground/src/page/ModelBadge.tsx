import { Cpu, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Setup } from '../api.js';

const KEYS = ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'GOOGLE_GENERATIVE_AI_API_KEY'];
const HELP_ID = 'connect-a-model';

/** Says who is building. For the script, it also leads to a real model. */
export function ModelBadge({ setup: { scripted, model } }: { setup: Setup }): ReactNode {
  if (!scripted) {
    return (
      <p className="model" title={model}>
        <Cpu />
        <span>{model}</span>
      </p>
    );
  }
  return (
    <>
      <button type="button" className="model scripted" popoverTarget={HELP_ID} aria-label="Script, not a model">
        <ScrollText />
        <span>Script, not a model</span>
      </button>
      <dialog id={HELP_ID} popover="auto" aria-label="Connect a real model" className="help">
        <h2>Connect a real model</h2>
        <p>
          For now a script plays the model’s part, and knows only the suggested prompts. The engine, its checks, the
          sandbox and the preview are real. To build anything, stop the playground and start it with one of these keys:
        </p>
        <pre>{KEYS.map((name) => `${name}=… npm start\n`)}</pre>
        <p>Or name an OpenAI-compatible endpoint, such as Ollama:</p>
        <pre>npm start -- --base-url http://localhost:11434/v1 --model qwen3-coder</pre>
      </dialog>
    </>
  );
}

export function ScriptNote(): ReactNode {
  return (
    <p className="script-note">
      No model is connected, so a script plays its part, and knows only these prompts. Everything else is real.{' '}
      <button type="button" popoverTarget={HELP_ID}>
        Connect a model
      </button>
    </p>
  );
}
