import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { z as oldestZod } from 'zod-4.2';
import { builtinTools } from './builtin/index.js';
import { defineTool, type ToolDefinition } from './define-tool.js';

const valid = { name: 'lookup', description: 'Finds one.', input: z.object({}), execute: () => 'found' };

describe('defineTool', () => {
  it('describes the input as the model must write it', () => {
    const input = z.object({ id: z.string().describe('Which one'), limit: z.number().default(5) });
    expect(defineTool({ ...valid, input }).spec).toEqual({
      name: 'lookup',
      description: 'Finds one.',
      inputSchema: {
        type: 'object',
        properties: { id: { type: 'string', description: 'Which one' }, limit: { type: 'number', default: 5 } },
        required: ['id'],
      },
    });
  });

  it('takes a schema from another copy of zod, with its descriptions and its errors', async () => {
    const input = oldestZod.object({ id: oldestZod.string().min(3).describe('Which one'), limit: oldestZod.number() });
    const tool = defineTool({ ...valid, input });

    expect(tool.spec.inputSchema.properties.id).toEqual({ type: 'string', description: 'Which one', minLength: 3 });
    expect((await tool.bind({ id: 'abc', limit: '5' })).input).toEqual({ id: 'abc', limit: 5 });
    await expect(tool.bind({ id: 'a', limit: 5 })).rejects.toBeInstanceOf(z.ZodError);
  });

  it.each([
    [{ name: 'look up' }, 'its name must be'],
    [{ name: undefined }, 'its name must be'],
    [{ execute: undefined }, '`execute` must be a function'],
    [{ input: z.string() }, 'must be a z.object()'],
    [{ input: z.object({ when: z.date() }) }, 'that can be converted to JSON Schema'],
    [{ input: { type: 'object' } }, 'must be a schema from zod 4.2 or later'],
    [{ needsApproval: () => true }, '`needsApproval` must be'],
    [{ requiresApproval: true }, '`requiresApproval` is not an option of a tool'],
    [{ access: 'exclusively' }, '`access` must be'],
    [{ streamsFile: { path: 'path', content: 'content' } }, '`streamsFile` names "path"'],
    [{ effects: { edits: 'file' } }, '`effects` names "file"'],
    [{ effects: { deletes: 'id' } }, "`deletes` is not one of a tool's effects"],
  ])('refuses a wrong definition, case %#', (change, message) => {
    expect(() => defineTool({ ...valid, ...change } as ToolDefinition<unknown>)).toThrow(
      expect.objectContaining({ code: 'invalid_input', message: expect.stringContaining(message) }),
    );
  });

  it('gives the built-in tools their fixed names, and streams only write_file', () => {
    const specs = builtinTools.map(({ spec }) => spec);
    expect(specs.map(({ name }) => name).join(' ')).toBe(
      'read_file write_file edit_file delete_file list_files grep bash install_packages read_logs restart_preview check_app ask_user spawn_subagent',
    );
    expect(specs.filter(({ streamsFile }) => streamsFile)).toMatchObject([
      { name: 'write_file', streamsFile: { path: 'path', content: 'content' } },
    ]);
  });
});
