import { expect, it } from 'vitest';
import { collect } from '../../test/runs.js';
import { AgentLoop } from '../index.js';

it('joins the neighbouring deltas of one read, and passes on the last before the reply is discarded', async () => {
  const said = (type: string, text: string) => [...text].map((delta) => ({ type, delta }));
  async function* stream() {
    yield* [...said('thinking', 'Hm'), ...said('text', 'One')];
    await new Promise(setImmediate);
    yield* [...said('text', 'Two'), { type: 'tool_input_start', id: 'a', name: 'look' }, ...said('text', 'Cut')];
  }
  const loop = new AgentLoop({
    models: { default: { id: 'm', contextWindow: 9_000, stream } },
    retry: { maxRetries: 0 },
  });
  const events = await collect(loop.run({ prompt: 'Go' }));
  expect(events.map(({ type, delta }) => delta ?? type).join(' ')).toContain(
    'Hm One Two tool_call_start Cut step_discarded',
  );
});
