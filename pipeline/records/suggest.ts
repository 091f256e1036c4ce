import { closest, distance } from "fastest-levenshtein";

const MOST_LISTED = 16;

/** The fix for a name that is not known: the nearest known one if it is close, or else the list. */
export function suggest(name: string, known: readonly string[]): string {
  if (known.length === 0) return "Remove it.";
  const near = nearest(name, known);
  if (near !== undefined) return `Did you mean "${near}"?`;
  return `Use one of: ${known.slice(0, MOST_LISTED).join(", ")}${known.length > MOST_LISTED ? ", ..." : "."}`;
}

/** The known name that this one may be a slip for. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const plain = known.map(withoutCaseOrPunctuation);
  const given = withoutCaseOrPunctuation(name);
  const best = closest(given, plain);
  return distance(given, best) <= Math.max(2, given.length / 3) ? known[plain.indexOf(best)] : undefined;
}

function withoutCaseOrPunctuation(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}
