import { isDeepStrictEqual } from "node:util";
import { readChoice, readWire, valueAt } from "../../records/arguments.js";
import { type Given, isGiven, partsWithin } from "../../records/goals.js";
import { isJsonObject, type Json, type Scalar, scalarsIn } from "../../records/json.js";
import { correctPlansOf, difficultiesOf, type Step, type TaskRecord } from "../../records/record.js";
import { schemaOfPart, toolNamed } from "../../records/schema-parts.js";
import { hasPhrase, plainText, spellingsOf } from "../../records/text/matching.js";
import { readDates, readNumbers } from "../../records/text/read-values.js";
import { type Finding, failIf, skip } from "./finding.js";

/** From best to worst. `unknown` is what text cannot settle: a flag or an enum may be put in any words. */
const SUPPORTS = ["found", "unknown", "missing"] as const;
type Support = (typeof SUPPORTS)[number];

interface Evidence {
  passage: Passage;
  /** The values in calls and outputs that came before. */
  earlier: Scalar[];
  /** Undefined when the record has no goals, and so no list of its paraphrases. */
  givens: Given[] | undefined;
}

export function checkGrounded(record: TaskRecord): Finding {
  const difficulties = difficultiesOf(record);
  if (difficulties.length === 0) return skip("It has no query.");
  if (record.world) return skip("Its values may come from the state of its world.");
  const history = record.history ?? [];
  const calls = history.flatMap((message) => message.calls ?? []);
  const fromHistory = calls.flatMap((call) => scalarsIn([call.arguments, call.output ?? null]));
  const givens = record.goals && partsWithin(record.goals).filter(isGiven);

  const unknown = new Set<string>();
  for (const difficulty of difficulties) {
    const passage = new Passage([...history.map(({ content }) => content), record.queries[difficulty]].join(" | "));
    for (const steps of correctPlansOf(record)) {
      const earlier = [...fromHistory];
      for (const step of steps) {
        const parameters = toolNamed(step.name, record.tools)?.parameters;
        for (const [key, value] of Object.entries(step.arguments)) {
          const support = supportOf(value, schemaOfPart(parameters, key), { passage, earlier, givens });
          if (support === "unknown") unknown.add(`${step.name}.${key}`);
          if (support === "missing") return failIf(describeMissing(step, key, difficulty));
        }
        earlier.push(...scalarsIn(step.output ?? null));
      }
    }
  }
  if (unknown.size === 0) return { outcome: "passed" };
  return skip(`The query may imply ${[...unknown].join(", ")}, which text alone cannot show. The rest is grounded.`);
}

function supportOf(value: Json, schema: Json | undefined, evidence: Evidence): Support {
  if (value === null || value === "" || readWire(value)) return "found";
  if (isDeepStrictEqual(value, valueAt(schema, ["default"]))) return "found";
  if (typeof value !== "object") return supportOfScalar(value, schema, evidence);

  const choice = readChoice(value);
  if (choice) {
    const supports = choice.values.map((allowed) => supportOf(allowed, schema, evidence));
    return choice.optional ? "found" : (SUPPORTS.find((support) => supports.includes(support)) ?? "missing");
  }
  // The text around a joined output is the planner's own, such as the operator in a formula.
  if (isJsonObject(value) && Array.isArray(value.$join)) return "unknown";
  const supports = Object.entries(value).map(([key, part]) => supportOf(part, schemaOfPart(schema, key), evidence));
  return SUPPORTS.findLast((support) => supports.includes(support)) ?? "found";
}

function supportOfScalar(value: Scalar, schema: Json | undefined, { passage, earlier, givens }: Evidence): Support {
  if (passage.states(value) || earlier.includes(value)) return "found";
  if (givens)
    return givens.some((given) => given.value === value && isWorded(given, value, passage)) ? "found" : "missing";
  return typeof value === "boolean" || valueAt(schema, ["enum"]) ? "unknown" : "missing";
}

/** The writer's own wording is taken on trust only where it cannot be read as another number or date. */
function isWorded(given: Given, value: Scalar, passage: Passage): boolean {
  const wording = new Passage(given.wording ?? "");
  if (!passage.includes(wording) || wording.contradicts(value)) return false;
  // A wording that can be read has been looked for already, and here is only part of another: "five" of "twenty-five".
  return typeof value !== "number" || !wording.states(value);
}

function describeMissing(step: Step, key: string, difficulty: string): string {
  const query = difficulty === "default" ? "query" : `${difficulty} query`;
  return `The ${query} does not give ${JSON.stringify(step.arguments[key])}, the "${key}" of ${step.id} (${step.name}).`;
}

const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/;

/** Text that values are read back from. It shares no code with the query writer, so as not to share its mistakes. */
export class Passage {
  readonly #text: string;
  #dates?: ReturnType<typeof readDates>;
  #numbers?: Set<number>;

  constructor(text: string) {
    this.#text = plainText(text);
  }

  states(value: Scalar): boolean {
    const written = String(value);
    if (typeof value === "number" || PLAIN_NUMBER.test(written)) return this.#readNumbers().has(Number(value));
    if (ISO_DATE.test(written)) return this.#readDates().dates.has(written);
    return spellingsOf(written).some((spelling) => hasPhrase(this.#text, spelling));
  }

  /** Whether it states numbers or dates, as the value is one, and none of them is the value. */
  contradicts(value: Scalar): boolean {
    if (typeof value === "number") return this.#readNumbers().size > 0 && !this.states(value);
    return ISO_DATE.test(String(value)) && this.#readDates().dates.size > 0 && !this.states(value);
  }

  includes(other: Passage): boolean {
    return hasPhrase(this.#text, other.#text);
  }

  #readDates(): ReturnType<typeof readDates> {
    this.#dates ??= readDates(this.#text);
    return this.#dates;
  }

  #readNumbers(): Set<number> {
    this.#numbers ??= readNumbers(this.#readDates().rest);
    return this.#numbers;
  }
}
