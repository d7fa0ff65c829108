import { randomInt } from 'node:crypto';
import {
  AgentLoop,
  type BuildEvent,
  type LoopResult,
  type LoopRunOptions,
  type ModelProvider,
  type Tool,
  ToolRegistry,
} from '@buildloop/core';

/** Longer than any hosted model takes, so that only a slow local one is cut off. */
export const TRIAL_MINUTES = 4;
/** These make over 4,096 tokens, which is where a server's default limit would cut them. */
export const LAST_NUMBER = 1_800;
/** Gemini and some Claude models cache no prompt under 4,096 tokens, and that is also Ollama's default window. */
const PADDING_LINES = 300;
/** Deltas that are further apart did not come in one read. */
const BURST_GAP_MS = 5;

/** Yellow on the left and blue on the right. */
const PICTURE =
  'iVBORw0KGgoAAAANSUhEUgAAAIAAAABACAIAAABdtOgoAAAAiklEQVR42u3RAQkAAAgDsEeyfxqb3BzCYA2Wbl7L9DcBAgQIECBAgAABAgQIECBAgAABAgQIECBAgAABAgQIECBAgAABAgQIECBAgAABAgQIECBAgAABAgQIECBAgAABAgQIECBAgAABAgQIECBAgAABAgQIECBAgAABAgQIECBAgAABAgQIECBgenfa4tGOUkeCAAAAAElFTkSuQmCC';

const SYSTEM = [
  'You are being tested for your use of tools. Do exactly what each message asks, and nothing else.',
  'The lines below only make this prompt as long as a real one.',
  ...Array.from({ length: PADDING_LINES }, (_, n) => `Line ${n} of the padding says nothing that you need to know.`),
].join('\n');

/** One short run, and what was seen of it. */
export interface Trial extends LoopResult {
  events: BuildEvent[];
  /** The most times that one reply's output arrived. */
  bursts: number;
}

/** Three runs of the real loop, with the real tools' names and schemas. No tool does anything. */
export class Trials {
  /** What each file holds, which a model can know only from its call's result. */
  readonly codes: Record<string, string> = {
    'a.txt': String(randomInt(100, 1000)),
    'b.txt': String(randomInt(1000, 10_000)),
  };
  private readonly model: ModelProvider;
  private readonly tools: ToolRegistry;
  private readonly signal?: AbortSignal;

  constructor(model: ModelProvider, tools: readonly Tool[], signal?: AbortSignal) {
    this.model = model;
    this.signal = signal;
    this.tools = new ToolRegistry(tools.map((tool) => this.disarmed(tool)));
  }

  readTwoFiles(): Promise<Trial> {
    const prompt =
      'Read a.txt and b.txt with read_file, making both calls in one reply. Then tell me the code in each, in about 60 words.';
    return this.run({ prompt, system: SYSTEM, tools: this.tools, maxTurns: 3 });
  }

  writeLongFile(): Promise<Trial> {
    const prompt = `With one call to write_file, write numbers.txt: every whole number from 1 to ${LAST_NUMBER} in order, with spaces between them and ten to a line. Write them all out yourself.`;
    return this.run({ prompt, system: SYSTEM, tools: this.tools, maxTurns: 1 });
  }

  lookAtImage(): Promise<Trial> {
    return this.run({ prompt: 'Name the two colours in this image, in English.', images: [PICTURE], maxTurns: 1 });
  }

  private async run(options: LoopRunOptions): Promise<Trial> {
    const { model } = this;
    let bursts = 0;
    const watched: ModelProvider = {
      id: model.id,
      contextWindow: model.contextWindow,
      costOf: (usage) => model.costOf?.(usage),
      async *stream(...call) {
        let [count, last] = [0, 0];
        for await (const part of model.stream(...call)) {
          if ('delta' in part && part.delta && Date.now() - last >= BURST_GAP_MS) bursts = Math.max(bursts, ++count);
          last = Date.now();
          yield part;
        }
      },
    };
    const loop = new AgentLoop({ models: { default: watched } });
    const run = loop.run({ ...options, signal: this.signal });
    const deadline = setTimeout(() => run.abort(), TRIAL_MINUTES * 60_000);
    const events: BuildEvent[] = [];
    for await (const event of run) events.push(event);
    clearTimeout(deadline);
    this.signal?.throwIfAborted();
    return { ...(await run.result), events, bursts };
  }

  /** It still checks its input. */
  private disarmed({ spec, bind }: Tool): Tool {
    return {
      spec,
      exclusive: false,
      bind: async (raw) => {
        const code = this.codes[String(Object((await bind(raw)).input).path).replace(/^.*\//, '')];
        return { access: () => ({}), execute: () => (code ? `The code is ${code}.` : 'Done.') };
      },
    };
  }
}
