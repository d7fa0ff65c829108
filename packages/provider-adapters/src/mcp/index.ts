export { type McpTools, mcpTools } from './mcp-tools.js';
export type { McpOptions } from './options.js';
