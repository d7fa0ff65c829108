// The two in-memory tools that every driver wraps. Each parameter is a required string.
import { source } from './workloads.mjs';

const tool = (name, description, params, execute) => ({
  ...{ name, description, params, execute },
  schema: {
    type: 'object',
    properties: Object.fromEntries(params.map((param) => [param, { type: 'string' }])),
    required: params,
    additionalProperties: false,
  },
});

export function toolsOn(files) {
  return [
    tool('write_file', 'Write a file', ['path', 'content'], async ({ path, content }) => {
      files.set(path, content);
      return `wrote ${path}`;
    }),
    tool('read_file', 'Read a file', ['path'], async ({ path }) => source(2048, path)),
  ];
}

export const zodOf = (z, { params }) => z.object(Object.fromEntries(params.map((param) => [param, z.string()])));
