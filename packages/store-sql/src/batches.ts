/** Far below either database's limit on the parameters of a statement. */
const MAX_ROWS = 500;
/** A driver copies a whole statement in memory. */
const MAX_BYTES = 8 * 1024 * 1024;

/** Splits rows into lists that each fit one statement. None is empty. */
export function* batches<Row>(rows: Row[], sizeOf: (row: Row) => number = () => 0): Generator<Row[]> {
  let batch: Row[] = [];
  let bytes = 0;
  for (const row of rows) {
    batch.push(row);
    bytes += sizeOf(row);
    if (batch.length < MAX_ROWS && bytes < MAX_BYTES) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}

/** A caller may say `Infinity`, which SQL has no word for. */
export const bounded = (count: number): number => Math.min(count, Number.MAX_SAFE_INTEGER);
