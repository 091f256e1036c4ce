import { readWire, valueAt } from "../records/arguments.js";
import { changesState } from "../records/changes-state.js";
import type { Json } from "../records/json.js";
import type { Call } from "../records/plan.js";
import { schemaAt, toolNamed } from "../records/schema-parts.js";
import { isSurelyChange } from "./context/actions.js";
import { guessValue } from "./fill-arguments.js";
import { isWiredTo, keyOf, leavesOf, placesIn, toTry, withValueAt } from "./places.js";
import type { CallProbe, EditContext } from "./probe.js";
import { isPlainlyAsked } from "./requests.js";
import { isStated } from "./stated.js";

export const missingCall: CallProbe = {
  name: "missing-call",
  group: "meaning",
  kind: "structural",
  description: "a needed call is left out",
  evidence: ["request"],
  needs: "two or more calls",
  safeOnFaultyBase: true,
  *edits(context): Iterable<Call[]> {
    const { calls, steps, record, asReleased } = context;
    if (calls.length < 2) return;
    for (const [index, call] of toTry([...calls.entries()], context)) {
      if (record.trace && !asReleased && changesState(record, call.name)) {
        const { trace } = record;
        if (!(trace.isUnchecked ? isPlainlyAsked(call, trace, record) : isSurelyChange(call, record))) continue;
      }
      const rest = steps[index]?.optional ? undefined : doWithout(call, context);
      if (rest) yield rest;
    }
  },
};

/**
 * The plan without a call. A wire to that call would give the edit away, so each is replaced by a value that the agent
 * had no way of knowing.
 */
function doWithout(missing: Call, { calls, record, random }: EditContext): Call[] | undefined {
  const rest = new Map(calls.filter((call) => call !== missing).map((call) => [call.id, call]));
  const guesses = new Map<string, Json>();
  for (const { call, path, value } of placesIn(calls)) {
    const wire = readWire(value);
    if (wire?.source !== missing.id) continue;
    const field = wire.path.join(".");
    const schema = schemaAt(toolNamed(call.name, record.tools)?.parameters, path);
    const literal = valueAt(missing.output, wire.path) ?? guesses.get(field) ?? guessValue(keyOf(path), schema, random);
    // If the query gives the value, the lookup was not needed.
    if (literal === undefined || path.includes("$join") || isStated(literal, record)) return undefined;
    // The tool may only do a sum, which an agent can do for itself.
    if (typeof literal === "number" && !toolNamed(missing.name, record.tools)?.effects) return undefined;
    guesses.set(field, literal);
    rest.set(call.id, { ...call, arguments: withValueAt((rest.get(call.id) ?? call).arguments, path, literal) });
  }
  return [...rest.values()];
}

export const brokenOrder: CallProbe = {
  name: "broken-order",
  group: "form",
  kind: "structural",
  description: "a call comes before one that it depends on",
  evidence: [],
  needs: "a call that depends on another",
  safeOnFaultyBase: true,
  *edits({ calls, steps, record, random }): Iterable<Call[]> {
    if (record.dependencies === "listed") return;
    for (const [from, call] of toTry([...calls.entries()], { record, random })) {
      const sources = calls.filter(({ id }) => steps[from]?.dependsOn.includes(id));
      // That a call came in a later turn does not show a reader that it had to.
      const shown = sources.findLast((source) => isWiredTo(call, source) || copiesFrom(call, source));
      const source = shown ?? (record.dependencies === "declared" ? sources.at(-1) : undefined);
      if (source) yield calls.toSpliced(from, 1).toSpliced(calls.indexOf(source), 0, call);
    }
  },
};

export function copiesFrom(call: Call, { output }: Call): boolean {
  const given = output === undefined ? [] : leavesOf(output).map(({ value }) => value);
  return leavesOf(call.arguments).some(({ value }) => given.includes(value));
}
