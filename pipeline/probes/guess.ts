import { valueAt } from "../records/arguments.js";
import type { Json } from "../records/json.js";
import type { Call } from "../records/plan.js";
import type { Tool } from "../records/record.js";
import { propertiesOf } from "../records/schema-parts.js";
import { wordsOf } from "../records/text/words.js";
import { integerBetween, pick, type Random } from "../stats/random.js";

const ID_WORDS = ["id", "number", "code", "ref", "reference"];

/** A value that an agent might make up for a parameter. Free text, lists and objects are not guessed. */
export function guessValue(key: string, schema: Json | undefined, random: Random): Json | undefined {
  const [type, format, choices, example] = [["type"], ["format"], ["enum"], ["examples", "0"]].map((path) =>
    valueAt(schema, path),
  );
  const words = wordsOf(key);
  if (Array.isArray(choices) && choices.length > 0) return pick(choices, random);
  if (example !== undefined) return example;
  if (type === "boolean") return true;
  if (type === "integer" || type === "number") return 5 * integerBetween(1, 12, random);
  if (type !== "string" && type !== undefined) return undefined;
  if (format === "date" || (format === undefined && words.includes("date"))) {
    return `2027-0${integerBetween(1, 9, random)}-${integerBetween(10, 28, random)}`;
  }
  if (format === "email" || words.at(-1) === "email") return `${words.length > 1 ? words[0] : "office"}@example.com`;
  if (!ID_WORDS.includes(words.at(-1) ?? "") || words[0] === "number") return undefined;
  const digits = integerBetween(10_000, 99_999, random);
  return words.length > 1 ? `${words.at(-2)?.slice(0, 3).toUpperCase()}-${digits}` : String(digits);
}

/**
 * The output for a call that the ground truth lacks: one of the tool's own shape where `like` has one, and otherwise
 * none, so that the call does not stand out. Fields that `like` returned keep their values.
 */
export function outputLike(like: Call | undefined, tool: Tool, random: Random): Pick<Call, "output"> {
  if (like?.output === undefined) return {};
  const fields = Object.entries(propertiesOf(tool.returns)).flatMap(([key, schema]) => {
    const value = valueAt(like.output, [key]) ?? guessValue(key, schema, random);
    return value === undefined ? [] : [[key, value]];
  });
  if (fields.length > 0) return { output: Object.fromEntries(fields) };
  return {
    output: guessValue("", tool.returns, random) ?? (typeof like.output === "string" ? "OK" : { status: "ok" }),
  };
}
