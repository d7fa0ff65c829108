import { baseConfig } from '../../tsup.base.js';

export default { ...baseConfig, entry: ['src/main.ts'], dts: false };
