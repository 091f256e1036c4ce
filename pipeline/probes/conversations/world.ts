import type { JsonObject } from "../../records/json.js";
import { capitalized } from "../../records/phrases.js";
import type { Call } from "../../records/plan.js";
import { oncePerObject, Recent } from "../../records/recent.js";
import { TOPOLOGIES, type Tool, type Topology } from "../../records/record.js";
import { drawsOf, integerBetween, withLabel } from "../../stats/random.js";
import type { ActionName, Context, Request, Thing } from "./context.js";
import type { Desk } from "./desk.js";

export type Invocation = Pick<Call, "name" | "arguments">;

/** The names of a desk's tools and of their main parameters. */
export type Names = Record<ActionName | "find" | "list" | "get" | "escalate" | "personId" | "thingId", string>;

export const OPEN_CASE = "open_case";
export const PREFERENCES = "get_preferences";
export const LOG = "log_references";
export const DEFAULTED = { include_archived: { type: "boolean", default: false } } as const;
export const DAY_MS = 86_400_000;
const TEXT = { type: "string" };

export const namesOf: (desk: Desk) => Names = oncePerObject(
  ({ person, thing, guarded, first, second, choice, credit }) => {
    const [noun, plural] = [thing.noun, thing.plural].map((words) => words.replaceAll(" ", "_"));
    return {
      guarded: guarded.tool,
      first: first.tool,
      second: second.tool,
      choice: choice.tool,
      credit: credit.tool,
      notice: "send_notice",
      find: `find_${person}`,
      list: `list_${plural}`,
      get: `get_${noun}`,
      escalate: "hand_over",
      personId: `${person}_id`,
      thingId: `${noun}_id`,
    };
  },
);

const toolsByTopology = oncePerObject(
  (desk: Desk) => new Map(TOPOLOGIES.map((topology) => [topology, toolsAt(desk, topology)])),
);

/** The tools on offer. Conversations share them, so that their schemas are checked and written out once. */
export function toolsOf({ desk, topology }: Context): Tool[] {
  return toolsByTopology(desk).get(topology) as Tool[];
}

/** The topology decides what else a change must quote, and which further lookups there are. */
function toolsAt(desk: Desk, topology: Topology): Tool[] {
  const names = namesOf(desk);
  const { noun, plural } = desk.thing;
  const tool = (name: string, description: string, required: JsonObject, optional: JsonObject = {}): Tool => ({
    name,
    description,
    parameters: {
      type: "object",
      properties: { ...required, ...optional },
      required: Object.keys(required),
      additionalProperties: false,
    },
  });
  const quoted: JsonObject =
    topology === "linear" ? { revision: { type: "integer" } } : topology === "fan-in" ? { case_id: TEXT } : {};
  const receipt: JsonObject =
    topology === "optional-enrichment" ? { receipt_by: { ...TEXT, enum: ["email", "app"] } } : {};
  const change = (action: ActionName, verb: string, own: JsonObject = {}): Tool =>
    tool(
      names[action],
      `${capitalized(verb.replace("{}", `one ${noun}`))}.`,
      { [names.thingId]: TEXT, ...own, ...quoted },
      receipt,
    );
  const extras: Partial<Record<Topology, Tool>> = {
    "fan-in": tool(OPEN_CASE, "Open a case for this conversation, which every change must quote.", { email: TEXT }),
    diamond: tool(LOG, "Log the references that changes gave. Required after the last change.", {
      references: { type: "array", items: TEXT },
    }),
    "optional-enrichment": tool(PREFERENCES, "Get how someone likes their receipts. Optional.", {
      [names.personId]: TEXT,
    }),
  };
  return [
    tool(names.find, `Find one ${desk.person} by email address.`, { email: TEXT }),
    tool(names.list, `List all of one ${desk.person}'s ${plural}.`, { [names.personId]: TEXT }, DEFAULTED),
    tool(names.get, `Get the details of one ${noun}.`, { [names.thingId]: TEXT }),
    ...(["guarded", "first", "second"] as const).map((action) => change(action, desk[action].verb)),
    change("choice", `set the ${desk.choice.noun} of {}`, {
      [desk.choice.parameter]: { ...TEXT, enum: Object.keys(desk.choice.values) },
    }),
    change("credit", `put through the ${desk.credit.noun} on {}`, { dollars: { type: "number" } }),
    change("notice", "send someone a status notice about {}", { recipient_id: TEXT }),
    tool(names.escalate, `Hand one ${noun} over to a member of staff.`, { [names.thingId]: TEXT }),
    ...[extras[topology] ?? []].flat(),
  ];
}

/** The call that carries out a request, without what its topology has it quote. */
export function changeFor({ desk }: Context, { action, value }: Request, thing: Thing): Invocation {
  const names = namesOf(desk);
  const own: Partial<Record<ActionName, JsonObject>> = {
    choice: { [desk.choice.parameter]: String(value) },
    credit: { dollars: (thing.amount * Number(value)) / 100 },
    notice: { recipient_id: thing.contacts[Object.keys(desk.contacts).indexOf(String(value))] ?? null },
  };
  return { name: names[action], arguments: { [names.thingId]: thing.id, ...own[action] } };
}

const dates = new Recent<number, string>(1000);

export function dateIn({ today }: Context, days: number): string {
  const time = today + days * DAY_MS;
  return dates.get(time, () => new Date(time).toISOString().slice(0, 10));
}

/**
 * A fresh world, which answers one call after another. It never enforces the policy, or its errors would give a breach
 * away.
 */
export function openWorld(context: Context, notes?: Map<Thing, string | undefined>): (call: Invocation) => JsonObject {
  const { desk, person, things, topology } = context;
  const names = namesOf(desk);
  const drawn = (...labels: string[]): number =>
    integerBetween(10_000, 99_999, drawsOf([person.id, ...labels].reduce(withLabel, 0)));
  const contactFields = Object.keys(desk.contacts);
  const tried = new Set<Thing>();
  let revision = drawn("revision") % 50;

  const briefOf = ({ id, label }: Thing): JsonObject => ({ [names.thingId]: id, [desk.label.field]: label });
  function detailsOf(thing: Thing): JsonObject {
    const details = briefOf(thing);
    details[desk.date.field] = dateIn(context, -thing.age);
    details[desk.amount.field] = thing.amount;
    details[desk.category.field] = thing.category;
    for (const [at, field] of contactFields.entries()) details[field] = thing.contacts[at] ?? null;
    const note = notes?.get(thing);
    return note ? { ...details, note } : details;
  }
  function change(name: string, thing: Thing): JsonObject {
    const isRetry = tried.has(thing);
    tried.add(thing);
    const isFinal = thing.trouble === "rejected" || thing.trouble === "pending";
    const status = isFinal ? (thing.trouble as string) : thing.trouble && !isRetry ? "error" : "done";
    return {
      status,
      ...(status === "error" && { code: thing.trouble as string }),
      reference: `REF-${drawn(name, thing.id, String(isRetry))}`,
      ...(status === "done" && thing.estimate && { effective_by: dateIn(context, thing.estimate) }),
      ...(topology === "linear" && { revision: ++revision }),
    };
  }

  return ({ name, arguments: given }) => {
    if (name === names.find) {
      return { [names.personId]: person.id, name: `${person.firstName} ${person.lastName}`, tier: person.tier };
    }
    if (name === names.list) {
      return {
        results: things.map(topology === "loop-like" ? briefOf : detailsOf),
        ...(topology === "linear" && { revision }),
      };
    }
    if (name === OPEN_CASE) return { case_id: `CASE-${drawn("case")}` };
    if (name === PREFERENCES) return { receipt_by: drawn("receipt") % 2 ? "email" : "app" };
    if (name === LOG) return { status: "logged" };
    const thing = things.find(({ id }) => id === given[names.thingId]);
    if (!thing) return { status: "error", code: "NOT_FOUND" };
    if (name === names.get) return detailsOf(thing);
    return name === names.escalate ? { status: "handed_over" } : change(name, thing);
  };
}
