/** An indentation as the model wrote it, and as the file has it. */
export type IndentPair = [model: string, file: string];

/** Translates the model's indentation to the file's, going by the lines that were matched. */
export function indentTranslator(pairs: IndentPair[]): (indent: string) => string {
  if (pairs.every(([model, file]) => model === file)) return (indent) => indent;
  // Where one indentation stands for several, the first counts.
  const known = [...new Map(pairs.toReversed())].sort(([a], [b]) => a.length - b.length);
  const [modelLevel, fileLevel] = oneLevel(known);

  return (indent) => {
    const [model, file] = known.findLast(([other]) => other.length <= indent.length) ?? (known[0] as IndentPair);
    if (model.length <= indent.length) return file + indent.slice(model.length).replaceAll(modelLevel, fileLevel);
    const levelsOut = Math.round((model.length - indent.length) / modelLevel.length);
    return file.slice(0, Math.max(0, file.length - levelsOut * fileLevel.length));
  };
}

/** One level of indentation on each side. `known` is sorted by depth. */
function oneLevel(known: IndentPair[]): IndentPair {
  // The odd space before the `*` of a block comment is not a level.
  const levels = known.filter((pair) => pair.every((indent) => /^(?:\t*|(?: {2})*)$/.test(indent)));
  const [[model, file] = ['', ''], deeper] = levels;
  if (deeper && deeper[0].length > model.length && deeper[1].length > file.length) {
    return simplest(deeper[0].slice(model.length), deeper[1].slice(file.length));
  }
  if (file.includes('\t') && !model.includes('\t')) return model ? simplest(model, file) : ['  ', '\t'];
  if (model.includes('\t') && file.includes(' ')) return simplest(model, file);
  // The whole block is shifted, and its levels are the file's.
  return model.includes('\t') ? ['\t', '\t'] : [' ', ' '];
}

/** Several levels reduced to one. A tab is one level, and so are at least two spaces. */
function simplest(model: string, file: string): IndentPair {
  const mostLevels = (indent: string): number => (indent.includes('\t') ? indent.length : indent.length / 2);
  const levels = Math.min(mostLevels(model), mostLevels(file));
  return [model.slice(0, Math.round(model.length / levels)), file.slice(0, Math.round(file.length / levels))];
}
