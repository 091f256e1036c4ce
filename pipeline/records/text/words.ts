const FILLER = new Set(
  "a an and api are as at be by for from given in is it its of on or that the this to tool with".split(" "),
);

/** The words of a name or a text, in lower case and roughly singular: `findTeams_byId` gives find, team, id. */
export function wordsOf(text = ""): string[] {
  return (
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  )
    .filter((word) => !FILLER.has(word))
    .map((word) => word.replace(/(?<=.{2}[^su])s$/, ""));
}

/** Dice's coefficient: 0 with nothing in common, 1 for the same set. */
export function overlap(a: string[], b: string[]): number {
  const [first, second] = [new Set(a), new Set(b)];
  const shared = [...first].filter((word) => second.has(word)).length;
  return shared === 0 ? 0 : (2 * shared) / (first.size + second.size);
}
