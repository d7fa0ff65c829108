// What the terminal example shares with the playground.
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
  oneOf,
} from './server/common-options.js';
