/** In characters. A shorter name reads well enough as it is. */
const LONGEST_NAME = 28;
const PROGRAM = /^(module|exec):/;

/**
 * Short forms of the long names of judges that are programs: `module:/srv/judges/old.mjs` is `old.mjs`. Their paths keep
 * as many folders as it takes to tell all the names apart.
 */
export function shortNames(names: readonly string[]): Map<string, string> {
  const all = [...new Set(names)];
  const isLong = (name: string): boolean => PROGRAM.test(name) && name.length > LONGEST_NAME;
  const deepest = Math.max(0, ...all.map((name) => name.split(/[\\/]/).length));
  for (let parts = 1; parts <= deepest; parts++) {
    const short = all.map((name) => (isLong(name) ? withPathsCut(name.replace(PROGRAM, ""), parts) : name));
    if (new Set(short).size < all.length) continue;
    return new Map(all.flatMap((name, at) => (isLong(name) ? [[name, short[at] as string]] : [])));
  }
  return new Map();
}

function withPathsCut(command: string, parts: number): string {
  return command.replace(/[^\s"'=]+/g, (word) => word.split(/[\\/]/).slice(-parts).join("/"));
}

/** The text with each name in its short form. */
export function shortened(text: string, names: ReadonlyMap<string, string> = new Map()): string {
  // One name may begin another, so the longest goes first.
  const longestFirst = [...names].sort(([a], [b]) => b.length - a.length);
  return longestFirst.reduce((rest, [name, short]) => rest.replaceAll(name, () => short), text);
}
