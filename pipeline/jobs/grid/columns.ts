import { type ColumnOf, column, type Value } from "../../report/table.js";

const HEADINGS = {
  judge: ["Judge", "text"],
  rubric: ["Rubric", "text"],
  condition: ["Condition", "text"],
  generator: ["Generator", "text"],
  difficulty: ["Difficulty", "text"],
  panel: ["Panel", "text"],
  plans: ["Plans", "count"],
  n: ["n", "count"],
  failed: ["Failed", "count"],
  alignment: ["Alignment", "percent"],
  baseline: ["Baseline", "percent"],
  skillScore: ["Skill", "decimal"],
  detection: ["Detection", "percent"],
  falseAlarms: ["False alarms", "percent"],
  agreement: ["Agreement", "percent"],
  kappa: ["Kappa", "decimal"],
  weightedKappa: ["Weighted kappa", "decimal"],
  difference: ["Difference", "points"],
} as const;

/** Columns for the fields that many tables show as they are, so that each has one heading and one unit throughout. */
export function fieldColumns<Field extends keyof typeof HEADINGS>(
  ...fields: Field[]
): ColumnOf<Record<Field, Value>>[] {
  return fields.map((field) => column(field, HEADINGS[field][0], HEADINGS[field][1], (row) => row[field]));
}
