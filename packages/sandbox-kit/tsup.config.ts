import { buildSync } from 'esbuild';
import { baseConfig } from '../../tsup.base.js';

const guest = buildSync({
  entryPoints: ['src/guest/main.ts'],
  alias: { '@buildloop/core': './src/guest/bare-error.ts' },
  bundle: true,
  minify: true,
  platform: 'node',
  target: 'node20',
  tsconfigRaw: {},
  write: false,
});

export default { ...baseConfig, define: { BUNDLED_GUEST: JSON.stringify(guest.outputFiles[0]?.text) } };
