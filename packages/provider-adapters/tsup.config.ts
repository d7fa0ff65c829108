import { baseConfig } from '../../tsup.base.js';

// An entry each, so that none loads another's libraries.
export default {
  ...baseConfig,
  entry: {
    index: 'src/index.ts',
    chat: 'src/chat/index.ts',
    mcp: 'src/mcp/index.ts',
    telemetry: 'src/telemetry/index.ts',
    tools: 'src/tools/index.ts',
  },
};
