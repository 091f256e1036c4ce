import { inspect } from "node:util";
import { InputError } from "../../records/errors.js";
import { FUNCTION, type JudgeFunction, type JudgeRequest } from "./program.js";

/** A model spec, `module:FILE`, `exec:COMMAND`, a URL or a function, which may be given a name. */
export type JudgeChoice = string | JudgeFunction | { name: string; model: JudgeFunction };

/** The start of a study's entry for a judge. A function gets the spec `function:NAME`. */
export function entryFor(judge: JudgeChoice | { name?: string; model: JudgeFunction }): {
  model: string;
  name?: string;
  [FUNCTION]?: JudgeFunction;
} {
  if (typeof judge === "string") return { model: judge };
  const { name, model } = typeof judge === "function" ? { name: undefined, model: judge } : { ...judge };
  if (typeof model !== "function") {
    throw new InputError("this is no judge", {
      place: "--judge",
      fix: "Give a spec, a function, or { name, model: FUNCTION }.",
    });
  }
  return { model: `function:${name ?? (model.name || "judge")}`, ...(name && { name }), [FUNCTION]: model };
}

/** What a judge is called, before any key in its spec is masked. */
export function nameOfJudge(judge: JudgeChoice): string {
  const { name, model } = entryFor(judge);
  return name ?? model;
}

/** Calls a judge, and gives its reply as a line of JSON. It throws what the judge threw, or gave as its `error`. */
export async function replyOf(judge: JudgeFunction, request: JudgeRequest): Promise<string> {
  const { id } = request;
  const reply: unknown = await judge(request);
  const isObject = typeof reply === "object" && reply !== null && !Array.isArray(reply);
  if (isObject && "error" in reply && reply.error) throw reply.error;
  return JSON.stringify(isObject ? { ...reply, id } : { returned: inspect(reply), id });
}

export function describeError(error: unknown): string {
  return error instanceof Error ? error.message || error.name : inspect(error);
}
