import { modelOf } from '../buildloop/ai-sdk-model.mjs';
import { loopOn } from '../buildloop/loop.mjs';

export const streamsFiles = true;
export const run = loopOn(modelOf);
