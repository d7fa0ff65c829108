import { baseConfig } from '../../tsup.base.js';

export default { ...baseConfig, entry: { index: 'src/index.ts', testing: 'src/testing/index.ts' } };
