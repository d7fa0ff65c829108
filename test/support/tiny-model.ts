// A language model of a few hundred kilobytes in GGUF, for a real llama.cpp to serve. Its weights are random, but for
// those that keep it to a few lower-case letters and then a stop. Each byte is one token.

const WIDTH = 64;
const ALIGNMENT = 32;
const CONTROL = ['<unk>', '<s>', '<|end|>', '<|turn|>'];
const END = CONTROL.indexOf('<|end|>');
const BYTES = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);
const TOKENS = [...CONTROL, ...BYTES, '▁'];
const tokenOf = (character: string) => CONTROL.length + character.charCodeAt(0);

/** The numbers of GGUF's value types. */
const [UINT32, INT32, FLOAT32, STRING, ARRAY] = [4, 5, 6, 8, 9];
/** And of llama.cpp's kinds of token. */
const [NORMAL, UNKNOWN, SPECIAL, BYTE] = [1, 2, 3, 6];

class Writer {
  readonly chunks: Buffer[] = [];
  size = 0;

  raw(bytes: Buffer) {
    this.chunks.push(bytes);
    this.size += bytes.length;
    return this;
  }

  length(count: number) {
    return this.value(UINT32, count).value(UINT32, 0);
  }

  value(type: number, value) {
    if (type === STRING) return this.length(Buffer.byteLength(value)).raw(Buffer.from(value));
    const bytes = Buffer.alloc(4);
    bytes[type === FLOAT32 ? 'writeFloatLE' : 'writeInt32LE'](value);
    return this.raw(bytes);
  }

  setting(key: string, type: number, value) {
    this.value(STRING, key);
    if (!Array.isArray(value)) return this.value(UINT32, type).value(type, value);
    this.value(UINT32, ARRAY).value(UINT32, type).length(value.length);
    for (const item of value) this.value(type, item);
    return this;
  }
}

const SETTINGS = {
  'general.architecture': [STRING, 'llama'],
  'llama.block_count': [UINT32, 1],
  'llama.context_length': [UINT32, 131_072],
  'llama.embedding_length': [UINT32, WIDTH],
  'llama.feed_forward_length': [UINT32, WIDTH],
  'llama.attention.head_count': [UINT32, 1],
  'llama.attention.layer_norm_rms_epsilon': [FLOAT32, 1e-6],
  'tokenizer.ggml.model': [STRING, 'llama'],
  'tokenizer.ggml.tokens': [STRING, TOKENS],
  'tokenizer.ggml.token_type': [INT32, [UNKNOWN, SPECIAL, SPECIAL, SPECIAL, ...BYTES.map(() => BYTE), NORMAL]],
  'tokenizer.ggml.bos_token_id': [UINT32, 1],
  'tokenizer.ggml.eos_token_id': [UINT32, END],
};

/** The bytes of the file, which are the same each time. */
export function tinyModel(): Buffer {
  let seed = 1;
  const noise = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return (seed / 2_147_483_647 - 0.5) / 100;
  };
  const isLetter = (token: number) => token >= tokenOf('a') && token <= tokenOf('z');
  // Every token sets feature 0, which favours letters. A letter also sets feature 1, which favours the end.
  const embedding = (token, feature) => noise() + Number(feature === 0 || (feature === 1 && isLetter(token)));
  const output = (token, feature) =>
    noise() + (feature === 0 && isLetter(token) ? 4 : feature === 1 && token === END ? 4.3 : 0);
  const layer = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  const tensors = [
    { name: 'token_embd', rows: TOKENS.length, weight: embedding },
    { name: 'output', rows: TOKENS.length, weight: output },
    ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => ({ name, rows: 1, weight: () => 1 })),
    ...layer.map((name) => ({ name: `blk.0.${name}`, rows: WIDTH, weight: noise })),
  ];

  const [head, data] = [new Writer(), new Writer()];
  head.raw(Buffer.from('GGUF')).value(UINT32, 3).length(tensors.length).length(Object.keys(SETTINGS).length);
  for (const [key, [type, value]] of Object.entries(SETTINGS)) head.setting(key, type, value);
  for (const { name, rows, weight } of tensors) {
    // Its two dimensions, 0 for 32-bit floats, and where its data begins.
    head.value(STRING, `${name}.weight`).value(UINT32, 2).length(WIDTH).length(rows).value(UINT32, 0).length(data.size);
    for (let at = 0; at < rows * WIDTH; at++) data.value(FLOAT32, weight(Math.floor(at / WIDTH), at % WIDTH));
  }
  head.raw(Buffer.alloc(-head.size & (ALIGNMENT - 1)));
  return Buffer.concat([...head.chunks, ...data.chunks]);
}
