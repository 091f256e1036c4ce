import { isDistinctive, valuesIn } from "../../probes/mentions.js";
import { leavesOf } from "../../probes/places.js";
import { holds, isStated } from "../../probes/stated.js";
import { readWire, valueAt } from "../../records/arguments.js";
import { compareText, type Json } from "../../records/json.js";
import { count, someOf } from "../../records/phrases.js";
import { correctPlansOf, type Step, showTools, type TaskRecord } from "../../records/record.js";
import type { Skill } from "../../records/skill.js";
import { oracleAnswerOf } from "../../world/world-of.js";

/** A skill that holds what an agent should have had to find out. */
export interface Leak {
  skill: string;
  records: { record: string; values: string[] }[];
}

type Value = string | number;

/** A word, with the punctuation that an id, a date or an amount has inside it. */
const FIGURE = /[\p{L}\p{N}]+(?:[-_.,:/][\p{L}\p{N}]+)*/gu;

/** An opening "Done." or "OK", which gives nothing away and which any skill may hold. */
const SIGN_OFF = /^(?:done|ok)(?:[.!]\s*|$)/i;

export function findLeaks(records: TaskRecord[], skillsFor: (record: TaskRecord) => Skill[]): Leak[] {
  const leaks = new Map<string, Leak["records"]>();
  for (const record of records.toSorted((a, b) => compareText(a.id, b.id))) {
    const skills = skillsFor(record);
    const secrets = skills.length > 0 ? secretsOf(record) : [];
    for (const { name, description, text } of skills) {
      const values = [...new Set(secrets.filter((value) => holds(`${description}\n${text}`, value)).map(String))];
      if (values.length === 0) continue;
      if (!leaks.has(name)) leaks.set(name, []);
      leaks.get(name)?.push({ record: record.id, values });
    }
  }
  return [...leaks].map(([skill, found]) => ({ skill, records: found })).sort((a, b) => compareText(a.skill, b.skill));
}

export function leakWarning({ skill, records }: Leak): string {
  const found = records.map(({ record, values }) => `${record} (${someOf(values.map(quoted))})`);
  return (
    `The skill "${skill}" may give away the answer to ${count(records.length, "task")}: ${someOf(found)}. ` +
    "The query does not state these, so a lift there may come from copying."
  );
}

function quoted(value: string): string {
  return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
}

/** The values of the ground truth and of the oracle's answer that an agent is not shown. */
function secretsOf(record: TaskRecord): Value[] {
  const answer = (oracleAnswerOf(record) ?? "").trim().replace(SIGN_OFF, "");
  const figures = (answer.match(FIGURE) ?? []).filter((word) => /\d/.test(word)).map(asNumberIfOne);
  const values = [...correctPlansOf(record).flatMap(argumentValues), answer, ...figures];
  const unstated = values.filter((value) => isTelling(value) && !isStated(value, record));
  if (unstated.length === 0) return [];
  const shown = valuesIn(JSON.parse(JSON.stringify([showTools(record.tools), record.history ?? []]))).join("\n");
  return unstated.filter((value) => !holds(shown, value));
}

function argumentValues(steps: Step[]): Value[] {
  const followed = (value: Json): Json => {
    const wire = readWire(value);
    return wire ? (valueAt(steps.find(({ id }) => id === wire.source)?.output, wire.path) ?? null) : value;
  };
  return steps
    .flatMap((step) => leavesOf(step.arguments))
    .flatMap(({ value }) => leavesOf(followed(value)))
    .flatMap(({ value }) => (typeof value === "string" || typeof value === "number" ? value : []));
}

function asNumberIfOne(word: string): Value {
  return /^\d+(,\d{3})*(\.\d+)?$/.test(word) ? Number(word.replaceAll(",", "")) : word;
}

/** Whether finding the value in a skill means anything. A lone digit does not: it may number the skill's steps. */
function isTelling(value: Value): boolean {
  return typeof value === "number" ? String(Math.abs(value)).length > 1 : isDistinctive(value.trim());
}
