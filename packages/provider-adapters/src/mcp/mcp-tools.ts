import { randomUUID } from 'node:crypto';
import type { Tool } from '@buildloop/core';
import type { Tool as McpTool } from '@modelcontextprotocol/client';
import { invalidInput } from '../check-input.js';
import { jsonSchemaCheck } from '../tools/json-schema-check.js';
import { outsideTool } from '../tools/outside-tool.js';
import { select } from '../tools/selection.js';
import { fromCallResult } from './call-result.js';
import { checkServer, type McpHttpServer, type McpOptions, type McpStdioServer, WHAT } from './options.js';
import { ServerLink } from './server-link.js';

/** The tools of an MCP server, as an array with a `close()` method. */
export type McpTools = Tool[] & {
  /** Stops the server's process, or ends the HTTP session. Tool calls in progress fail, and so do all later calls. */
  close(): Promise<void>;
};

/**
 * Connects to an MCP server and returns its tools, for the `tools` option. The list of tools is read once. All projects
 * share one connection to the server.
 *
 * @throws `invalid_input` if an option is invalid or a stdio server cannot start.
 * @throws `network_error` if an HTTP server cannot be reached or rejects the connection.
 *
 * @example
 * ```ts
 * import { Orchestrator } from '@buildloop/core';
 * import { mcpTools } from '@buildloop/provider-adapters/mcp';
 *
 * const tools = await mcpTools({ url: 'https://docs.example.com/mcp' }, { prefix: 'docs_' });
 * const builder = new Orchestrator({ models, sandbox, tools });
 * ```
 */
export async function mcpTools(server: McpStdioServer | McpHttpServer, options: McpOptions = {}): Promise<McpTools> {
  checkServer(server, options);
  const link = new ServerLink(server, options);
  try {
    return Object.assign(adapt(await link.list(), link, options), { close: () => link.close() });
  } catch (error) {
    await link.close();
    throw error;
  }
}

function adapt(listed: McpTool[], link: ServerLink, options: McpOptions): Tool[] {
  const byName = new Map(listed.map((tool) => [tool.name, tool]));
  // A server's state, such as a browser's page, is one thing that its calls read and write.
  const state = [`mcp:${randomUUID()}`];

  // Sorted, because prompt caches need the same list from each worker and after each restart.
  return select(WHAT, [...byName.keys()].sort(), options).flatMap(({ ownName, name, readOnly, needsApproval }) => {
    const tool = byName.get(ownName) as McpTool;
    if (tool.execution?.taskSupport === 'required') {
      if (!options.only) return [];
      throw invalidInput(WHAT, `only: "${ownName}" runs only as an MCP task, and tasks are not supported.`);
    }
    const claimsToRead = tool.annotations?.readOnlyHint === true;
    return outsideTool({
      name,
      description: tool.description ?? tool.title ?? ownName,
      jsonSchema: tool.inputSchema,
      check: jsonSchemaCheck(tool.inputSchema),
      readOnly: readOnly || (claimsToRead && options.trustReadOnlyHints === true),
      // The claim is good enough for ordering: a false one harms only that server's own results.
      access: readOnly || claimsToRead ? { reads: state } : { writes: state },
      needsApproval: () => needsApproval,
      execute: async (input, context) => fromCallResult(await link.call(tool, input, context)),
    });
  });
}
