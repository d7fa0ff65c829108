// What the scripted model says. A workload is `turns` turns with calls, and then one that says DONE.
const LINE = '  const row = <div className="card">{items.map((i) => i.name)}</div>;\n';

/** It begins with its path, since a store keeps the same content only once. */
export const source = (bytes, path) => `// ${path}\n${LINE.repeat(Math.ceil(bytes / LINE.length))}`.slice(0, bytes);
export const words = (count) => Array.from({ length: count }, (_, index) => `w${index % 10}rd `);
const write = (id, path, bytes) => ({
  id,
  name: 'write_file',
  args: JSON.stringify({ path, content: source(bytes, path) }),
});
const read = (id, path) => ({ id, name: 'read_file', args: JSON.stringify({ path }) });

const building = (turns, textDeltas, bytes, more) => ({
  ...{ turns, bytes, files: turns * 2, ...more },
  step: (turn) => ({
    text: words(textDeltas),
    calls: ['a', 'b'].map((name) => write(`call_${turn}_${name}`, `src/${name}${turn}.tsx`, bytes)),
  }),
});
const oneFile = (bytes) => ({
  turns: 1,
  files: 1,
  bytes,
  step: () => ({ calls: [write('call_0', 'big.tsx', bytes)] }),
});
const reading = (turns) => ({
  ...{ turns, files: 0, bytes: 0 },
  step: (turn) => ({ text: words(5), calls: [read(`call_${turn}`, `seed/${turn}.ts`)] }),
});

export const WORKLOADS = {
  first_run: building(1, 5, 64),
  build: building(15, 200, 8192),
  long: reading(200),
  big1m: oneFile(1024 * 1024),
  concurrent: building(5, 20, 512, { sessions: 200 }),
  // 40 events a second for each session, as a live model sends them.
  concurrent_paced: building(5, 20, 512, { sessions: 200, paceMs: 25, staggerMs: 10 }),
};

export const stepOf = (name, turn) => (turn < WORKLOADS[name].turns ? WORKLOADS[name].step(turn) : { text: ['DONE'] });
