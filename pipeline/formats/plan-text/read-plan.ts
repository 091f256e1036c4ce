import { callsSignature } from "../../records/calls.js";
import type { Json } from "../../records/json.js";
import type { Call } from "../../records/plan.js";
import type { Tool } from "../../records/record.js";
import { readCalls } from "../calls.js";
import { splitReasoning } from "../json-in-text.js";
import { excerpt, type Form, findTool, isCall, listIn, type Passage, Unreadable } from "./form.js";
import { jsonForm } from "./json-form.js";
import { pythonLineForm, pythonListForm, pythonMentionForm } from "./python-forms.js";
import { tagForm } from "./tag-form.js";

const FORMS: Form[] = [tagForm, jsonForm, pythonListForm, pythonLineForm, pythonMentionForm];
const OPENINGS = FORMS.map((form) => `(${form.opening.source})`).join("|");

export type PlanReading = { status: "ok"; calls: Call[] } | { status: "empty" | "unparseable"; problem: string };

interface ReadingOptions {
  tools: Tool[];
  /** Whether the model was free to answer in words, so that text which holds no call is a plan of none. */
  mayDecline?: boolean;
}

/** Reads what a model gave as its plan: raw text, or a list of calls. It reads all of the calls or none. */
export function readPlan(output: Json, { tools, mayDecline = false }: ReadingOptions): PlanReading {
  try {
    const text = textOf(output);
    if (text === undefined) return { status: "ok", calls: toCalls(listIn(output) ?? [output], tools) };
    const { answer, unfinished } = splitReasoning(text);
    if (unfinished) return { status: "unparseable", problem: "the reasoning never ends, so no plan follows it" };
    if (answer.trim() === "") return { status: "empty", problem: "the output holds no answer" };
    return { status: "ok", calls: readText(answer, tools, mayDecline) };
  } catch (error) {
    if (error instanceof Unreadable) return { status: "unparseable", problem: error.message };
    throw error;
  }
}

/** Some APIs give their text as a list of parts. */
function textOf(output: Json): string | undefined {
  if (output === null) return "";
  if (typeof output === "string") return output;
  const isParts = Array.isArray(output) && output.length > 0 && output.every((part) => typeof part === "string");
  return isParts ? output.join("\n") : undefined;
}

function readText(text: string, tools: Tool[], mayDecline: boolean): Call[] {
  const passages = scanPassages(text, tools);
  if (mayDecline && passages.length === 0) return [];
  const withRole = (role: Passage["role"]): Json[][] =>
    passages.filter((passage) => passage.role === role).map((passage) => passage.entries);
  const loose = withRole("calls").flat();
  const [calls, ...others] = [...withRole("plan"), ...(loose.length > 0 ? [loose] : [])].map((entries) =>
    toCalls(entries, tools),
  );
  if (!calls) throw new Unreadable(`no plan was found in ${excerpt(text.trim())}`);

  if (others.some((other) => callsSignature(other) !== callsSignature(calls))) {
    throw new Unreadable("the output holds more than one plan, and they differ");
  }
  const made = new Set(calls.map((call) => callsSignature([call])));
  const stray = toCalls(withRole("mention").flat(), tools).find((call) => !made.has(callsSignature([call])));
  if (stray) throw new Unreadable(`a call to ${stray.name} stands outside the plan, and may or may not belong to it`);
  return calls;
}

/** Any output or turn is left behind: in a plan that was never run, the model made it up. */
function toCalls(entries: Json[], tools: Tool[]): Call[] {
  const calls = readCalls(entries);
  if (!calls) {
    const position = entries.findIndex((entry) => !isCall(entry)) + 1;
    throw new Unreadable(`call ${position} of ${entries.length} lacks a name, or arguments that can be read`);
  }
  return calls.map(({ id, name, arguments: args }) => ({
    id,
    name: findTool(name, tools)?.name ?? name,
    arguments: args,
  }));
}

/** Reads a text once from left to right, so that nothing inside one call is taken for another. */
function scanPassages(text: string, tools: Tool[]): Passage[] {
  const openings = new RegExp(OPENINGS, "gm");
  const passages: Passage[] = [];
  for (let match = openings.exec(text); match; match = openings.exec(text)) {
    const form = FORMS[match.slice(1).findIndex((group) => group !== undefined)];
    const passage = form?.read(text, match.index, tools);
    if (passage) passages.push(passage);
    openings.lastIndex = passage?.end ?? match.index + 1;
  }
  return passages;
}
