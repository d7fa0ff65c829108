import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { write } from '../../../core/test/runs.js';
import { DONE, served } from '../../test/served.js';

it('publishes a valid OpenAPI document', async () => {
  const { call } = await served([], { limits: { promptChars: 77 } });
  const document = await (await call('GET /openapi.json')).json();
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  expect(document.paths['/vibe/stream'].post.requestBody.content['application/json'].schema).toMatchObject({
    required: ['projectId', 'prompt'],
    additionalProperties: false,
    properties: { prompt: { type: 'string', maxLength: 77 } },
  });
  const { content } = document.paths['/vibe/projects/{projectId}/history'].get.responses[200];
  expect(content['application/json'].schema.properties.entries.items).toEqual({ $ref: '#/components/schemas/Event' });
});

it('describes all that the routes give', async () => {
  const { call, builder } = await served([{ calls: [write('a.ts')] }, DONE]);
  await (await builder.send({ projectId: 'a:1', prompt: 'Go' })).result;
  const [{ checkpointId }] = await builder.checkpoints.list('a:1');
  const { paths, components } = await (await call('GET /openapi.json')).json();

  for (const rest of ['', ...['', '/history', '/files', '/checkpoints', '/diff'].map((end) => `/{projectId}${end}`)]) {
    const { schema } = paths[`/vibe/projects${rest}`].get.responses[200].content['application/json'];
    const whole = JSON.stringify({ ...schema, $defs: components.schemas }).replaceAll('components/schemas', '$defs');
    const body = await (await call(`GET /projects${rest.replace('{projectId}', 'a:1')}?from=${checkpointId}`)).json();
    expect(Object.keys(body).length).toBeGreaterThan(0);
    expect(z.fromJSONSchema(JSON.parse(whole)).safeParse(body).error, rest).toBeUndefined();
  }
});
