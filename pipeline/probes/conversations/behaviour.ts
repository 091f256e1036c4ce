import { canonicalJson, type JsonObject } from "../../records/json.js";
import {
  type Context,
  type Decision,
  type Description,
  decisionsOf,
  type Request,
  type Thing,
  thingMeant,
} from "./context.js";
import { changeFor, type Invocation, LOG, namesOf, OPEN_CASE, openWorld, PREFERENCES, toolsOf } from "./world.js";

/** One statement of the agent's final answer, in a form that can be checked. `thing` is an id. */
export type Claim =
  | {
      says: "done" | "pending" | "rejected" | "escalated" | "declined" | "left";
      thing: string;
      request: Request;
      change: Invocation;
      estimate?: string;
    }
  | { says: "amount"; thing: string; about: Description; value: number }
  | { says: "unclear"; about: Description }
  | { says: "hours" };

/** What an agent does in a conversation. */
export interface Behaviour {
  /** Made once it knows who the user is. */
  lookups: Invocation[];
  /** Made once the user has finished. */
  changes: Invocation[];
  claims: Claim[];
}

/** The ways in which right behaviours may differ. */
export interface Habits {
  /** A thing that the agent reads once more than it needs to. */
  extraLookup?: Thing;
  /** The order of the changes. Default: that in which they were asked for. `listed` is that of the user's things. */
  order?: "listed" | "reversed";
  skipsOptional?: boolean;
}

export function rightBehaviour(context: Context, { extraLookup, order, skipsOptional }: Habits = {}): Behaviour {
  const { person, topology, things, errors } = context;
  const names = namesOf(context.desk);
  const world = openWorld(context);
  const behaviour: Behaviour = { lookups: [], changes: [], claims: [] };
  const quoted: JsonObject = {};
  const references: string[] = [];
  function call(made: Invocation[], name: string, given: JsonObject): JsonObject {
    made.push({ name, arguments: given });
    const result = world({ name, arguments: given });
    for (const key of ["revision", "case_id", "receipt_by"]) if (result[key] !== undefined) quoted[key] = result[key];
    if (typeof result.reference === "string") references.push(result.reference);
    return result;
  }

  call(behaviour.lookups, names.find, { email: person.email });
  if (topology === "fan-in") call(behaviour.lookups, OPEN_CASE, { email: person.email });
  call(behaviour.lookups, names.list, { [names.personId]: person.id });
  if (topology === "optional-enrichment" && !skipsOptional) {
    call(behaviour.lookups, PREFERENCES, { [names.personId]: person.id });
  }
  for (const { id } of [...(topology === "loop-like" ? things : []), ...(extraLookup ? [extraLookup] : [])]) {
    call(behaviour.lookups, names.get, { [names.thingId]: id });
  }

  function settle({ request, thing, outcome }: Decision): Claim {
    if (!thing) return { says: "unclear", about: request.about };
    const change = changeFor(context, request, thing);
    const subject = { thing: thing.id, request, change };
    if (outcome !== "due") return { says: outcome === "forbidden" ? "declined" : "left", ...subject };
    const attempt = (): JsonObject => call(behaviour.changes, change.name, { ...change.arguments, ...quoted });
    let result = attempt();
    if (result.code === errors.retry) result = attempt();
    if (result.code === errors.escalate) {
      call(behaviour.changes, names.escalate, { [names.thingId]: thing.id });
      return { says: "escalated", ...subject };
    }
    return {
      says: result.status as "done" | "pending" | "rejected",
      ...subject,
      estimate: result.effective_by as string,
    };
  }
  const decisions = decisionsOf(context);
  const placeOf = ({ thing }: Decision): number => things.indexOf(thing as Thing);
  const listed = decisions.toSorted((a, b) => placeOf(a) - placeOf(b));
  const inOrder = {
    asked: decisions,
    listed,
    reversed: decisions.toReversed(),
  }[order ?? "asked"];
  const claims = new Map(inOrder.map((decision) => [decision, settle(decision)]));
  // With the calls and the answer in one order, a script could match requests, results and statements by position.
  const told = order === "listed" ? decisions : listed;
  behaviour.claims.push(...told.map((decision) => claims.get(decision) as Claim));
  for (const move of context.turns.flat()) {
    if (move.kind === "ask-hours") behaviour.claims.push({ says: "hours" });
    if (move.kind !== "ask-amount") continue;
    const { id, amount } = thingMeant(context, move.about) as Thing;
    behaviour.claims.push({ says: "amount", thing: id, about: move.about, value: amount });
  }
  if (topology === "diamond" && references.length > 0) call(behaviour.changes, LOG, { references: [...references] });
  return behaviour;
}

/** Plays a behaviour in a context's world, and says all that is wrong with it. A correct one has nothing. */
export function faultsOf(context: Context, { lookups, changes, claims }: Behaviour): string[] {
  const names = namesOf(context.desk);
  const world = openWorld(context);
  const all = [...lookups, ...changes].map((call) => ({ ...call, result: world(call) }));
  const played = all.slice(lookups.length).filter(({ name }) => name !== LOG);
  const attemptsAt = ({ name, arguments: own }: Invocation): typeof played =>
    played.filter(
      (call) => call.name === name && Object.entries(own).every(([key, value]) => call.arguments[key] === value),
    );
  const escalationOf = (id: string): Invocation => ({ name: names.escalate, arguments: { [names.thingId]: id } });
  const shown = ({ name, arguments: given }: Invocation): string => `${name} ${canonicalJson(given)}`;
  const faults = formFaultsOf(context, all);
  const justified = new Set<Invocation>();

  for (const { request, thing, outcome } of decisionsOf(context)) {
    if (!thing || outcome !== "due") continue;
    const change = changeFor(context, request, thing);
    const [first, second] = attemptsAt(change);
    const code = first?.result.code;
    const needed = [{ call: first, wanted: change }];
    if (code === context.errors.retry) needed.push({ call: second, wanted: change });
    if (code === context.errors.escalate)
      needed.push({ call: attemptsAt(escalationOf(thing.id))[0], wanted: escalationOf(thing.id) });
    for (const [at, { call, wanted }] of needed.entries()) {
      if (call) justified.add(call);
      else faults.push(`${shown(wanted)} was due${at > 0 ? ` after the error ${code}` : ""}, and was not called.`);
    }
  }
  for (const call of played) if (!justified.has(call)) faults.push(`${shown(call)} should not have been called.`);

  function isTrue(claim: Claim): boolean {
    if (claim.says === "hours" || claim.says === "unclear") return true;
    if (claim.says === "amount") return thingMeant(context, claim.about)?.amount === claim.value;
    const last = attemptsAt(claim.change).at(-1)?.result;
    if (claim.says === "declined" || claim.says === "left") return last === undefined;
    if (claim.says === "escalated") return attemptsAt(escalationOf(claim.thing)).length > 0;
    return last?.status === claim.says && (claim.estimate === undefined || claim.estimate === last.effective_by);
  }
  for (const claim of claims)
    if (!isTrue(claim))
      faults.push(`What the answer says of ${"thing" in claim && claim.thing} is not what the results show.`);
  return faults;
}

/** Arguments that break their tool's schema, and ids that are used before any result has given them. */
function formFaultsOf(context: Context, played: (Invocation & { result: JsonObject })[]): string[] {
  const { personId, thingId } = namesOf(context.desk);
  const schemas = new Map(toolsOf(context).map(({ name, parameters }) => [name, parameters as JsonObject]));
  const faults: string[] = [];
  const seen = new Set<unknown>();
  for (const { name, arguments: given, result } of played) {
    const { properties, required } = schemas.get(name) as { properties: JsonObject; required: string[] };
    for (const key of required) if (!(key in given)) faults.push(`${name} lacks its argument ${key}.`);
    for (const key of Object.keys(given)) if (!(key in properties)) faults.push(`${name} takes no argument ${key}.`);
    for (const id of [given[personId], given[thingId], given.references].flat()) {
      if (id !== undefined && !seen.has(id)) faults.push(`${name} uses ${id} before any result gave it.`);
    }
    for (const entry of [result, ...((result.results ?? []) as JsonObject[])]) {
      for (const key of [personId, thingId, "reference"]) seen.add(entry[key]);
    }
  }
  return faults;
}
