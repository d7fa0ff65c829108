/** Puts an app's files on the template, in one project for each type, and gives the verdict. A function edits the template's file. */
export async function judge(builder, { type = 'web', files }) {
  if (!(await builder.projects.get(type))) await builder.projects.create({ projectId: type, type });
  const [template] = await builder.checkpoints.list(type);
  await builder.checkpoints.revert(type, template.checkpointId);
  for (const [path, given] of Object.entries(files)) {
    const content =
      typeof given === 'string' ? given : given(new TextDecoder().decode(await builder.readFile(type, path)));
    await builder.files.write(type, path, content);
  }
  return builder.projects.check(type);
}

export const wordsOf = ({ reasons, warnings }) => [...reasons, ...warnings].join('\n');
