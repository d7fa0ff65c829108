import { describe, expect, it } from 'vitest';
import { GIF, HEIC, JPEG, png, WEBP } from '../../test/images.js';
import { DONE, seen } from '../../test/loops.js';
import { projectId, prompt, read } from '../../test/projects.js';
import { collect, heldStep, lastWords, ofType, scriptedBuilder } from '../../test/runs.js';
import { AgentLoop } from '../index.js';
import { scriptedModel } from '../testing/index.js';

const imagesIn = ({ messages }) => messages.flatMap(({ content }) => content.filter(({ type }) => type === 'image'));
const part = (type: string, bytes: Buffer) => ({
  type: 'image',
  mediaType: `image/${type}`,
  data: bytes.toString('base64'),
});
const half = (bytes: Buffer) => bytes.subarray(0, bytes.length - 6);

function withThumbnail(jpeg: Buffer) {
  const head = Buffer.from('ffd8ffe10000', 'hex');
  head.writeUInt16BE(jpeg.length + 2, 4);
  return Buffer.concat([head, jpeg, jpeg.subarray(2)]);
}

describe('an image in a prompt', () => {
  it('is taken as bytes, base64 or a data URL, gets its type from its bytes, and is stored once', async () => {
    const { builder, model } = scriptedBuilder([DONE, DONE]);
    const slice = new Uint8Array([1, 2, ...png()]).subarray(2);
    const wrapped = WEBP.toString('base64').replace(/.{20}/g, '$&\r\n');
    const { events } = await prompt(builder, {
      images: [slice, `data:image/png;base64,${JPEG.toString('base64')}`, wrapped, GIF],
    });
    await prompt(builder);

    const expected = [part('png', png()), part('jpeg', JPEG), part('webp', WEBP), part('gif', GIF)];
    expect(model.requests.map(imagesIn)).toEqual([expected, expected]);
    expect(model.requests[0].messages[0].content.at(-1)).toEqual({ type: 'text', text: 'Go' });
    expect(JSON.stringify(events).split(expected[1].data)).toHaveLength(2);
  });

  it.each([
    ['text', () => [Buffer.from('not found')], 'invalid_input', 'Image 1 is not a PNG'],
    ['an SVG', () => [png(), btoa('<svg/>')], 'invalid_input', 'Image 2 is not a PNG'],
    ['a URL', () => ['https://example.com/a.png'], 'invalid_input', 'is not a PNG'],
    ['nothing', () => [new Uint8Array()], 'invalid_input', 'is not a PNG'],
    ['a HEIC', () => [HEIC], 'invalid_input', 'is in HEIC. Convert it'],
    ['a cut PNG', () => [half(png())], 'invalid_input', 'cut short'],
    ['a cut JPEG', () => [half(JPEG)], 'invalid_input', 'cut short'],
    ['a cut JPEG with a whole thumbnail', () => [half(withThumbnail(JPEG))], 'invalid_input', 'cut short'],
    ['a cut WebP', () => [half(WEBP)], 'invalid_input', 'cut short'],
    ['a cut GIF', () => [half(GIF)], 'invalid_input', 'cut short'],
    ['a long screenshot', () => [png(10, 8_001)], 'too_large', '10 by 8001 pixels'],
    ['a large photo', () => [png(2_000, 1_900)], 'too_large', 'is 3.81 MB, and the limit for an image is 3.75 MB'],
    ['too much in all', () => Array(4).fill(png(2_000, 1_600)), 'too_large', 'together'],
    ['too many', () => Array(9).fill(GIF), 'invalid_input', 'images: must be at most 8'],
    ['an object', () => [{ url: 'a.png' }], 'invalid_input', 'images.0: must be bytes'],
  ])('is refused on entry, and leaves nothing behind, if it is %s', async (_what, images, code, words) => {
    const { builder } = scriptedBuilder([]);
    const sent = builder.send({ projectId, prompt: 'Go', images: images() });
    await expect(sent).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
    expect(await builder.projects.list()).toEqual([]);
  });

  it('is taken at the limits, and with bytes after its end, as phones add', async () => {
    const { builder, model } = scriptedBuilder([DONE]);
    await prompt(builder, {
      images: [png(8_000, 468), Buffer.concat([withThumbnail(JPEG), Buffer.from('a motion clip')])],
    });
    expect(imagesIn(model.requests[0])).toHaveLength(2);
  });

  it('that the provider refuses gives way to a note, for good, and new ones are still sent', async () => {
    const { builder, model } = scriptedBuilder([{ fault: 'image_rejected' }, DONE, DONE, DONE]);
    const runs = [
      await prompt(builder, { images: [png()] }),
      await prompt(builder),
      await prompt(builder, { images: [GIF] }),
    ];
    expect(runs.map(({ status }) => status)).toEqual(Array(3).fill('completed'));
    expect(model.requests.map((request) => imagesIn(request).length)).toEqual([1, 0, 0, 1]);
    expect(lastWords(model.requests[1])).toMatch(/cannot be shown to you.*\nGo$/);
  });

  it('is retried once, and outlasts a refusal of something else', async () => {
    const refusal = { fault: 'image_rejected' as const };
    const steps = [
      { thinking: 'Hm.', calls: [read('index.html')] },
      { fault: 'invalid_history' as const },
      refusal,
      refusal,
    ];
    const { builder, model } = scriptedBuilder(steps);
    expect((await prompt(builder, { images: [png()] })).error.code).toBe('image_rejected');
    expect(model.requests.map((request) => imagesIn(request).length)).toEqual([1, 1, 1, 0]);
  });

  it('goes with its own steering message or queued run', async () => {
    const { step, reached, release } = heldStep({ calls: [read('index.html')] });
    const { builder, model } = scriptedBuilder([step, DONE, DONE]);
    await builder.send({ projectId, prompt: 'Go' });
    await reached;
    const queued = await builder.send({ projectId, prompt: 'Later', images: [GIF], queue: true });
    await builder.steer({ projectId, prompt: 'Like this', images: [JPEG] });
    release();
    await queued.result;
    expect(model.requests.map(imagesIn)).toEqual([[], [part('jpeg', JPEG)], [part('jpeg', JPEG), part('gif', GIF)]]);
  });

  it('makes room for later ones before a request grows past what providers take', async () => {
    const photos = (height: number) => Array(3).fill(png(2_000, height));
    const { step, reached, release } = heldStep({ calls: [read('index.html')] });
    const model = scriptedModel([DONE, step, DONE, DONE], { summary: { text: 'Notes.' } });
    const { builder } = scriptedBuilder([], { models: { default: model } });
    await prompt(builder, { images: photos(1_500) });
    const run = await builder.send({ projectId, prompt: 'And these', images: photos(1_501) });
    await reached;
    await builder.steer({ projectId, prompt: 'No, these', images: photos(1_502) });
    release();
    await run.result;
    const last = await prompt(builder);

    const heightOf = ({ data }) => Buffer.from(data.slice(0, 32), 'base64').readUInt32BE(20);
    const sent = model.requests.filter(({ purpose }) => !purpose).map((request) => imagesIn(request).map(heightOf));
    expect(sent).toEqual([1_500, 1_501, 1_502, 1_502].map((height) => Array(3).fill(height)));
    expect(ofType(last.events, 'context_compacted')).toEqual([]);
  });

  it('is kept for the next prompt if its run never reached the model', async () => {
    let allow = false;
    const { builder, model } = scriptedBuilder([DONE], { gates: [{ check: () => ({ allow, reason: 'No credit' }) }] });
    expect((await prompt(builder, { images: [GIF] })).status).toBe('blocked');
    allow = true;
    await prompt(builder, { prompt: 'Try again' });
    expect(imagesIn(model.requests[0])).toEqual([part('gif', GIF)]);
  });

  it('is taken and checked by a loop that stands alone', async () => {
    const model = scriptedModel([DONE]);
    const loop = new AgentLoop({ models: { default: model } });
    expect(() => loop.run({ prompt: 'Go', images: ['bm8='] })).toThrow('is not a PNG');
    await collect(loop.run({ prompt: 'Go', images: [GIF] }));
    expect(imagesIn(model.requests[0])).toEqual([part('gif', GIF)]);
  });
});

describe('an uploaded image', () => {
  it('is named to the model as new, which can look at it', async () => {
    const { builder, model } = scriptedBuilder([{ calls: [read('public/Logo été.JPG')] }, DONE]);
    await builder.projects.create({ projectId });
    await builder.files.write(projectId, 'public/Logo été.JPG', png());
    await prompt(builder);
    expect(lastWords(model.requests[0])).toMatch(/uploaded these files.*\npublic\/Logo été\.JPG \(new\)/);
    expect(imagesIn(model.requests[1])).toEqual([part('png', png())]);
  });

  it('that is no image fails its read, and nothing else', async () => {
    const { builder, model } = scriptedBuilder([{ calls: [read('hero.png')] }, DONE, DONE]);
    await builder.projects.create({ projectId, files: { 'hero.png': 'not found' } });
    const [first, second] = [await prompt(builder), await prompt(builder, { prompt: 'hello' })];
    expect([first.status, second.status, model.requests.flatMap(imagesIn)]).toEqual(['completed', 'completed', []]);
    expect(ofType(first.events, 'tool_result')[0].isError).toBe(true);
    expect(seen(model.requests[1].messages)).toContain('hero.png is not a PNG');
  });
});
