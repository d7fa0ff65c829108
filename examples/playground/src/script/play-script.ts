import type { ModelProvider } from '@buildloop/core';
import { type ScriptedReply, scriptedModel } from '@buildloop/core/testing';
import { type Turn, turnOf } from './turn.js';

export const SCRIPT_ID = 'the script';

/** A script in the model's place. It keeps no state, so it can serve any number of projects. */
export function playScript(
  nextStep: (turn: Turn) => ScriptedReply,
  pace: { chunkSize: number; delayMs: number },
): ModelProvider {
  const forOneCall = (): ModelProvider =>
    scriptedModel([(request) => nextStep(turnOf(request))], { id: SCRIPT_ID, ...pace });
  return {
    id: SCRIPT_ID,
    contextWindow: forOneCall().contextWindow,
    stream: (request, options) => forOneCall().stream(request, options),
  };
}
