import { locateJsonValues } from "../../formats/json-in-text.js";
import { isJsonObject, type Json } from "../../records/json.js";
import type { Grade } from "./grade.js";
import { fieldsOf, parseKeepingRepeats, plainKey, reasonIn } from "./reply-parts.js";

const PATH = /^(?:[^.[\]]+|\[(?:\d+|\*)\])(?:\.[^.[\]]+|\[(?:\d+|\*)\])*$/;

/** The keys and places of a path such as `$.verdicts[*].verdict`, or undefined if it is none. */
export function stepsOf(path: string): string[] | undefined {
  const bare = path.replace(/^\$(?:\.|(?=\[))/, "");
  return PATH.test(bare) ? (bare.match(/[^.[\]]+/g) ?? undefined) : undefined;
}

/** What stands at a path, in each JSON value of an answer that has anything there. */
export function gradesByPath(answer: string, path: string): Grade[] {
  return locateJsonValues(answer).flatMap(({ json, start, end, repaired }) => {
    const found = follow(parseKeepingRepeats(json), stepsOf(path) ?? [], undefined);
    if (found.every(({ written }) => written === undefined)) return [];
    // An entry of a list that lacks its grade must not drop out of the count.
    return found.map(({ written = null, reason }): Grade => ({ written, reason, form: "json", start, end, repaired }));
  });
}

function follow(
  value: Json | undefined,
  [step, ...rest]: string[],
  outer: string | undefined,
): { written?: Json; reason?: string }[] {
  if (step === undefined || value === undefined) return [{ written: value, reason: outer }];
  const fields = isJsonObject(value) ? fieldsOf(value) : [];
  const next = Array.isArray(value)
    ? value.filter((_, at) => step === "*" || step === String(at))
    : fields.filter(({ key }) => step === "*" || key === plainKey(step)).map((field) => field.value);
  return (next.length > 0 ? next : [undefined]).flatMap((inner) => follow(inner, rest, reasonIn(fields) ?? outer));
}
