import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { InputError, messageOf } from "../records/errors.js";
import { isJsonObject, type Json } from "../records/json.js";
import { list } from "../records/phrases.js";
import type { Message } from "../records/plan.js";
import { defaultExport, loadModule } from "../records/programs/load-module.js";
import { showTools, type TaskRecord, type Tool } from "../records/record.js";
import { seededRandom } from "../stats/random.js";
import { OWN_PREFIX, transcriptAfter } from "./added-probes.js";
import { type ContextProbe, GROUPS, type Group } from "./probe.js";
import type { Transcript } from "./transcript.js";

/** One of your traces. It is a copy, so a probe may change it in place. */
export interface ProbeTrace {
  /** An `assistant` message may hold `calls`. A `tool` message holds, as text, the result of the call that its `callId` names. */
  messages: Message[];
  /** To read. A change to them has no effect. */
  tools: Tool[];
}

/** The default export of a module that `--probes module:FILE` names. It may also be a list of these. */
export interface OwnProbe {
  /** Lower-case letters, digits and hyphens. Results show it as `own:GROUP:NAME`. */
  name: string;
  group: Group;
  /** True if the edit makes any trace faulty. False if it neither breaks a correct trace nor mends a faulty one. */
  isFault: boolean;
  /** What the edit does, to follow "a plan in which". */
  description: string;
  /** The edited trace, or nothing where the edit would not be sure. `random` is seeded, and gives numbers from 0 up to 1. */
  edit(trace: ProbeTrace, random: () => number): Pick<ProbeTrace, "messages"> | undefined | null;
}

const MODULE = "module:";
const ROLES: Json[] = ["system", "user", "assistant", "tool"];

/** What each field must be, as a test and in words. */
const FIELDS: Record<keyof OwnProbe, [(value: unknown) => boolean, string]> = {
  name: [
    (value): boolean => typeof value === "string" && /^[a-z\d]+(-[a-z\d]+)*$/.test(value),
    'lower-case letters, digits and hyphens, such as "wrong-currency"',
  ],
  group: [(value): boolean => GROUPS.includes(value as Group), `one of ${list(GROUPS)}`],
  isFault: [(value): boolean => typeof value === "boolean", "true for a fault, or false for a harmless edit"],
  description: [
    (value): boolean => typeof value === "string" && value.trim() !== "",
    "a few words on what the edit does",
  ],
  edit: [(value): boolean => typeof value === "function", "a function from a trace to an edited trace, or to nothing"],
};

/** What `--probes` holds: the names of groups and probes, and the files of modules. */
export function probeChoices(given: string[] = []): { names: string[]; modules: string[] } {
  const all = given.flatMap((names) => names.split(",")).map((name) => name.trim());
  return {
    names: all.filter((name) => !name.startsWith(MODULE)),
    modules: all.filter((name) => name.startsWith(MODULE)).map((name) => name.slice(MODULE.length)),
  };
}

export async function loadOwnProbes(files: string[]): Promise<ContextProbe[]> {
  const probes: ContextProbe[] = [];
  for (const file of new Set(files)) {
    const exported = await exportOf(file);
    for (const [at, value] of [exported].flat().entries()) {
      const place = Array.isArray(exported) ? `${file}: default[${at}]` : file;
      const probe = probeOf(checked(value, place), file);
      if (probes.some(({ name }) => name === probe.name)) {
        throw new InputError(`two probes are called "${probe.name}"`, { place, fix: "Rename one." });
      }
      probes.push(probe);
    }
  }
  return probes;
}

async function exportOf(file: string): Promise<unknown> {
  if (!file || !existsSync(file)) {
    throw new InputError(`there is no file "${file}"`, { place: "--probes", fix: "Write module:FILE, with its path." });
  }
  const loaded = await loadModule(resolve(file)).catch((cause) => {
    throw new InputError(`it cannot be loaded: ${messageOf(cause)}`, { place: file, fix: "Mend the module.", cause });
  });
  const exported = defaultExport(loaded);
  if ([exported].flat().some(isJsonObject)) return exported;
  throw new InputError("its default export is no probe", {
    place: file,
    fix: `Write export default { ${Object.keys(FIELDS).join(", ")} }, or a list of those.`,
  });
}

function checked(value: unknown, place: string): OwnProbe {
  for (const [field, [isRight, wanted]] of Object.entries(FIELDS)) {
    const given = isJsonObject(value) ? value[field] : undefined;
    if (isRight(given)) continue;
    throw new InputError(`"${field}" ${given === undefined ? "is missing" : "will not do"}`, {
      place,
      fix: `Give ${wanted}.`,
    });
  }
  return value as OwnProbe;
}

function probeOf(own: OwnProbe, file: string): ContextProbe {
  return {
    name: `${OWN_PREFIX}${own.group}:${own.name}`,
    group: own.group,
    // A judge that checks no argument values is excused from a `value` fault, but this one was asked for by name.
    kind: own.isFault ? "structural" : "harmless",
    description: own.description,
    evidence: [],
    needs: "a trace that its module edits",
    safeOnFaultyBase: true,
    plant(trace, record, random): Transcript | string {
      const place = `${file}: ${own.name}, on ${record.id}`;
      const seed = String(random());
      const [edited, again] = [1, 2].map(() => editedBy(own, { trace, record, seed, place }));
      if (JSON.stringify(edited) !== JSON.stringify(again)) {
        throw new InputError("edit() gave two results for one trace, so no verdict on it could be reused", {
          place,
          fix: "Take every chance from its second argument, and use no clock or counter.",
        });
      }
      return edited && JSON.stringify(edited.messages) !== JSON.stringify(trace.messages) ? edited : "not edited";
    },
  };
}

function editedBy(
  own: OwnProbe,
  { trace, record, seed, place }: { trace: Transcript; record: TaskRecord; seed: string; place: string },
): Transcript | undefined {
  let result: unknown;
  try {
    const copy = structuredClone({ messages: trace.messages, tools: showTools(record.tools) });
    result = own.edit(copy, seededRandom(seed));
    if (result === undefined || result === null) return undefined;
    // It is checked as it will be stored and sent.
    if (result instanceof Promise) result.catch(() => {});
    else result = JSON.parse(JSON.stringify(result));
  } catch (cause) {
    throw new InputError(`edit() failed: ${messageOf(cause)}`, {
      place,
      fix: "Return plain data, or nothing for a trace that the probe does not fit.",
      cause,
    });
  }
  const messages = isJsonObject(result) ? result.messages : undefined;
  if (!Array.isArray(messages) || messages.length === 0) {
    throw new InputError(`edit() returned ${result instanceof Promise ? "a promise" : "no messages"}`, {
      place,
      fix: "Return { messages } or nothing, from a function that is not async.",
    });
  }
  return transcriptAfter(trace, checkedMessages(messages, place));
}

function checkedMessages(messages: Json[], place: string): Message[] {
  const [made, answered] = [new Set<Json | undefined>(), new Set<Json | undefined>()];
  for (const [at, message] of messages.entries()) {
    const refusal = (problem: string, fix: string): InputError =>
      new InputError(problem, { place: `${place}: messages[${at}]`, fix });
    const { role = null, content, calls = [], callId } = isJsonObject(message) ? message : { role: null };
    if (!ROLES.includes(role)) throw refusal("it has no known role", `Give one of ${list(ROLES.map(String))}.`);
    if (typeof content !== "string")
      throw refusal("its content is not text", 'Give "" or, for a result, JSON as text.');
    if (!Array.isArray(calls) || (calls.length > 0 && role !== "assistant")) {
      throw refusal("it cannot hold these calls", "Give a list of calls, in an assistant message.");
    }
    for (const call of calls) {
      const { id, name, arguments: args } = isJsonObject(call) ? call : { id: null };
      if (typeof id !== "string" || typeof name !== "string" || !name || !isJsonObject(args)) {
        throw refusal("a call is not whole", "Give it an id and a name as text, and its arguments as an object.");
      }
      if (made.has(id)) throw refusal(`two calls have the id "${id}"`, "Give a new call an id of its own.");
      made.add(id);
    }
    if (role !== "tool") continue;
    if (!made.has(callId) || answered.has(callId)) {
      throw refusal("this result has no call of its own before it", "Set its callId, or remove it with its call.");
    }
    answered.add(callId);
  }
  return messages as unknown as Message[];
}
