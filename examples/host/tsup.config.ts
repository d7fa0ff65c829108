import { baseConfig } from '../../tsup.base.js';

export default { ...baseConfig, entry: ['src/api.ts', 'src/worker.ts', 'src/token.ts'], dts: false };
