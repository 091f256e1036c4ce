import { Recent } from "../../records/recent.js";
import { UserPattern } from "../../records/user-pattern.js";
import type { RubricMetric } from "../rubric/rubric.js";
import type { Grade } from "./grade.js";

const FLAGS_AHEAD = /^\(\?([ims]+)\)/;
const REST_OF_NUMBER = /^\d*(?:\.\d+)?/;

/** Kept, so that a pattern proves slow only once. */
const compiled = new Recent<string, UserPattern>(64);

/** Also takes Python's `(?i)` and `(?P<name>...)`, since that is where most patterns come from. */
export function compilePattern(pattern: string): UserPattern {
  const flags = new Set(`m${FLAGS_AHEAD.exec(pattern)?.[1] ?? ""}`);
  const source = pattern.replace(FLAGS_AHEAD, "").replaceAll("(?P<", "(?<");
  return compiled.get(pattern, () => new UserPattern(source, [...flags].join(""), "the rubric's reply.pattern"));
}

/** The grade in every match: the group with the metric's name, or for a lone metric the first group that matched. */
export function gradesByPattern(
  answer: string,
  { pattern, metric, alone }: { pattern: string; metric: RubricMetric; alone: boolean },
): Grade[] {
  const isNamed = !alone || pattern.includes(`<${metric.name}>`);
  return compilePattern(pattern)
    .matchesIn(answer)
    .flatMap(({ groups, named }): Grade[] => {
      const span = isNamed ? named[metric.name] : (groups.slice(1).find(Boolean) ?? groups[0]);
      if (!span || span[0] === span[1]) return [];
      const captured = answer.slice(...span);
      // `(\d)` must not take the 1 of 10, nor `(\d+)` the 7 of 7.5.
      const rest = /\d$/.test(captured) ? (REST_OF_NUMBER.exec(answer.slice(span[1]))?.[0] ?? "") : "";
      // A match may begin many lines above its grade, and it is the grade's line that tells what it is about.
      const from = groups[0]?.[0] ?? span[0];
      const start = from + answer.slice(from, Math.max(from, span[0])).trimEnd().lastIndexOf("\n") + 1;
      return [
        { written: captured + rest, form: "pattern", named: !alone, start: Math.min(start, span[0]), end: span[1] },
      ];
    });
}
