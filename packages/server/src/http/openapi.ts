import { eventSchema } from '@buildloop/core';
import { z } from 'zod';
import type { Command, Output } from '../commands/command.js';

/** It changes only if a route does so in a way that breaks a client, which is to say never. */
const API_VERSION = '1';

const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string(), retryable: z.boolean() }) });
const EVENT = { $ref: '#/components/schemas/Event' };

/** As input, so that objects stay open to the fields that later releases add. Events within it are references. */
function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _dialect, ...rest } = z.toJSONSchema(schema, {
    io: 'input',
    override({ zodSchema, jsonSchema: part }) {
      if (!Object.is(zodSchema, eventSchema) || schema === eventSchema) return;
      for (const key of Object.keys(part)) delete part[key];
      Object.assign(part, EVENT);
    },
  });
  return rest;
}

const asJson = (schema: object): object => ({ 'application/json': { schema } });
const refused = {
  description: 'The request was rejected or failed',
  content: asJson({ $ref: '#/components/schemas/Error' }),
};

function responseOf(output: Output): object {
  if ('bytes' in output) return { description: 'The binary content', content: { [output.bytes]: {} } };
  if ('events' in output) {
    const description =
      "Server-sent events. Each message's data is an Event as JSON. An entry's message has its seq as the id";
    return { description, content: { 'text/event-stream': { schema: EVENT } } };
  }
  return { description: 'The request succeeded', content: asJson(jsonSchema(output.json)) };
}

function operationOf({ name, summary, route, input, upload, output }: Command): object {
  const { properties = {}, required = [] } = jsonSchema(input);
  const placeOf = (field: string): string => {
    if (route.includes(`:${field}`)) return 'path';
    return route.startsWith('POST') || (upload === 'bytes' && field === 'content') ? 'body' : 'query';
  };
  const fields = Object.entries(properties);
  const inBody = fields.filter(([field]) => placeOf(field) === 'body');
  const needed = required.filter((field) => placeOf(field) === 'body');
  const content =
    upload === 'bytes'
      ? { 'application/octet-stream': {} }
      : asJson({
          type: 'object',
          properties: Object.fromEntries(inBody),
          required: needed,
          additionalProperties: false,
        });

  return {
    operationId: name,
    summary,
    parameters: [
      ...fields
        .filter(([field]) => placeOf(field) !== 'body')
        .map(([field, schema]) => ({
          name: field,
          in: placeOf(field),
          required: required.includes(field),
          explode: false,
          schema,
        })),
      ...('events' in output ? [{ name: 'Last-Event-ID', in: 'header', schema: { type: 'integer', minimum: 0 } }] : []),
    ],
    ...(inBody.length > 0 && { requestBody: { required: needed.length > 0, content } }),
    responses: { 200: responseOf(output), default: refused },
  };
}

export function openApiDocument(commands: Command[], basePath: string): object {
  const plain = (operationId: string, summary: string, responses: object, more?: object): object => ({
    get: { operationId, summary, responses: { ...responses, default: refused }, ...more },
  });
  const health = { 200: responseOf({ json: z.object({ status: z.literal('ok') }) }) };
  const paths: Record<string, object> = {
    [`${basePath}/health`]: plain(
      'health',
      'Checks the health of this server, and responds with 503 if the store is down or the handler is closed',
      health,
      { security: [] },
    ),
    [`${basePath}/openapi.json`]: plain('openapi', 'Returns the OpenAPI 3.1 document that describes these routes', {
      200: responseOf({ json: z.object({}) }),
    }),
    [`${basePath}/ws`]: plain('connect', 'Opens a WebSocket that accepts the same commands as the HTTP routes', {
      101: { description: 'Upgraded' },
    }),
  };
  for (const command of commands) {
    const [method, path] = command.route.split(' ') as [string, string];
    const template = basePath + path.replace(/:(\w+)/g, '{$1}');
    paths[template] = { ...paths[template], [method.toLowerCase()]: operationOf(command) };
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Buildloop', version: API_VERSION },
    // The host's `authorize` decides what counts, so a bearer token is only one way.
    security: [{ bearer: [] }, {}],
    paths,
    components: {
      schemas: { Event: jsonSchema(eventSchema), Error: jsonSchema(errorSchema) },
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
    },
  };
}
