import { type BuildEvent, publicError } from '@buildloop/core';

/**
 * An event as a client may see it: without provider metadata, the model's own history, the engine's words to the
 * model, or a sandbox's address. No entry is left out, so their numbers have no gaps.
 */
export async function publicEvent(
  event: BuildEvent,
  previewUrl: () => Promise<string | undefined>,
): Promise<BuildEvent> {
  switch (event.type) {
    case 'run_started':
    case 'message_queued':
      return without(event, 'idempotencyKey');
    case 'user_message':
      return without(event, 'briefing');
    case 'tool_call':
      return without(without(event, 'metadata'), 'providerCallId');
    case 'step_finished': {
      const content = event.content.map((part) => (part.type === 'tool_call' ? part : without(part, 'metadata')));
      return { ...without(event, 'prefix'), content };
    }
    case 'context_compacted':
    case 'project_forked':
      return { ...event, history: [] };
    case 'research_step':
      return { ...event, entries: [] };
    case 'step_discarded':
    case 'run_finished':
      return event.error ? { ...event, error: publicError(event.error) } : event;
    case 'status':
      // A sandbox's or a template's own progress names the host's registries, repositories and folders.
      return event.phase === 'installing' ? { ...event, message: 'Installing dependencies' } : event;
    case 'preview_url':
      return { ...event, url: (await previewUrl()) ?? event.url };
    default:
      return event;
  }
}

function without<Whole extends object>(whole: Whole, key: keyof Whole): Whole {
  const { [key]: _dropped, ...rest } = whole;
  return rest as Whole;
}
