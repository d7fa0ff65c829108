export async function drain(run, on) {
  for await (const event of run) {
    if (event.type === 'text') on.text(event.delta);
    else if (event.type === 'file_streaming_chunk') on.file(event.delta);
  }
  const result = await run.result;
  if (result.status !== 'completed') throw new Error(`The run ended as ${result.status}: ${result.error?.message}`);
  return result;
}
