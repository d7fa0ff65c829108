import { modelOf } from '../buildloop/ai-sdk-model.mjs';
import { orchestratorOn } from '../buildloop/orchestrator.mjs';

export const streamsFiles = true;
export const { run, close } = orchestratorOn(modelOf);
