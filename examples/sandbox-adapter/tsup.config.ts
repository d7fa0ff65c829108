import { baseConfig } from '../../tsup.base.js';

export default { ...baseConfig, entry: ['src/folder-sandbox.ts'], dts: false };
