import { baseConfig } from '../../tsup.base.js';

export default {
  ...baseConfig,
  entry: { index: 'src/index.ts', client: 'src/client/index.ts', testing: 'src/testing/index.ts' },
};
