import { expect, it } from 'vitest';
import { png } from '../../test/images.js';
import { DONE, lookup, play } from '../../test/loops.js';
import { withImages } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const image = { mediaType: 'image/png', data: png().toString('base64') };
const imagesIn = ({ messages }) => messages.flatMap(({ content }) => content.filter(({ type }) => type === 'image'));

it("a tool's image follows its result, and is dropped for a model that refuses it", async () => {
  const model = scriptedModel([{ calls: [lookup('a')] }, { fault: 'image_rejected' }, DONE]);
  const { status } = await play({ models: { default: model }, execute: () => withImages('A pot', [image.data]) });

  expect([status, model.requests.map(imagesIn)]).toEqual(['completed', [[], [{ type: 'image', ...image }], []]]);
  expect(JSON.stringify(model.requests[2].messages)).toContain('A pot\\n[Its image cannot be shown to you.]');
});

it('goes by the bytes, and not by the stated type', () => {
  expect(withImages('A pot', [`data:image/jpeg;base64,${image.data}`]).images).toEqual([{ type: 'image', ...image }]);
  expect(() => withImages('A pot', [btoa('<svg/>')])).toThrow('is not a PNG');
});
