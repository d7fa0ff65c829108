export { type McpTools, mcpTools } from './mcp-tools.js';
export type { McpHttpServer, McpOptions, McpStdioServer } from './options.js';
