import { count } from "../../records/phrases.js";

/** The start of a text, saying how much was cut. */
export function trim(text: string, longest: number): string {
  if (text.length <= longest) return text;
  // Joining makes a copy, where a slice would keep the whole text in memory.
  const kept = [...text.slice(0, longest).replace(/[\uD800-\uDBFF]$/, "")].join("");
  return `${kept}… [${count(text.length - kept.length, "character")} trimmed]`;
}
