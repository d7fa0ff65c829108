import { type BuildEvent, verdictSchema } from '@buildloop/core';
import type { DataChunk } from './chunks.js';

/** The data part of an event that needs nothing from those before it, if it has one. */
export function dataOf(event: BuildEvent): DataChunk[] {
  switch (event.type) {
    case 'status': {
      // A sandbox's or a template's own progress names the host's registries, repositories and folders.
      const message = event.phase === 'installing' ? 'Installing dependencies' : event.message;
      return [{ type: 'data-status', data: { phase: event.phase, message }, transient: true }];
    }
    case 'tool_output':
    case 'subagent_progress': {
      const text = event.type === 'tool_output' ? event.delta : `Researcher ${event.index + 1}: ${event.message}\n`;
      return [{ type: 'data-tool-progress', data: { toolCallId: event.callId, text }, transient: true }];
    }
    case 'checkpoint': {
      const { checkpointId, changes } = event;
      const written = changes.filter(({ file }) => file).map(({ path }) => path);
      const deleted = changes.filter(({ file }) => !file).map(({ path }) => path);
      return [{ type: 'data-checkpoint', id: checkpointId, data: { checkpointId, written, deleted } }];
    }
    case 'verdict': {
      // The schema leaves out any field that is not a verdict's.
      return [{ type: 'data-verdict', id: 'verdict', data: verdictSchema.parse(event) }];
    }
    case 'plan':
      return [{ type: 'data-plan', id: event.planId, data: { planId: event.planId, text: event.text } }];
    case 'user_message': {
      const { messageId, prompt: text } = event;
      return messageId && text ? [{ type: 'data-steering', id: messageId, data: { messageId, text } }] : [];
    }
    default:
      return [];
  }
}
