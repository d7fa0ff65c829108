import { modelOf } from '../buildloop/chat-model.mjs';
import { orchestratorOn } from '../buildloop/orchestrator.mjs';

export const streamsFiles = true;
export const { run, close } = orchestratorOn(modelOf);
