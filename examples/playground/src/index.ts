// What the terminal example and `npm run eval` share with the playground.
export { HABITS_PROMPT, writeHabits } from './script/habits.js';
export { playScript } from './script/play-script.js';
export { chooseIsolation } from './server/choose-isolation.js';
export { chooseModel } from './server/choose-model.js';
export { claim, LEASE_MS } from './server/claim.js';
export {
  COMMON_FLAGS,
  COMMON_USAGE,
  type CommonOptions,
  commonOptions,
  fromCaller,
  MODEL_NAMES,
  MODEL_USAGE,
  type ModelNames,
  type ModelOptions,
  modelOptions,
  oneOf,
} from './server/common-options.js';
