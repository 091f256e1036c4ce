import { findJsonValues, splitReasoning } from "../../formats/json-in-text.js";
import type { Ask } from "../../models/ask.js";
import type { ChatRequest } from "../../models/chat.js";
import type { Endpoint } from "../../models/endpoint.js";
import { isJsonObject } from "../../records/json.js";
import type { Slot } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import type { Reply } from "../../records/reply.js";
import type { Skill } from "../../records/skill.js";
import { openingOf } from "../model-generator.js";

type Choice = Skill | "none" | "unreadable";

interface ChoiceQuestion {
  record: TaskRecord;
  slot: Slot;
  menu: Skill[];
  /** Only a simulation looks at these. */
  right: Skill[];
  ask: Ask;
}

/** Undefined while a reply is pending. */
export type Chooser = (question: ChoiceQuestion) => Promise<Choice | undefined>;

/** Asks a model, which sees the request and the skills' names and descriptions. */
export function modelChooser(endpoint: Endpoint<ChatRequest>, prompt: string): Chooser {
  return async ({ record, slot, menu, ask }) => {
    const listing = menu.map(({ name, description }) => JSON.stringify({ name, description })).join("\n");
    const reply = await ask({
      endpoint,
      request: { messages: openingOf(record, slot.difficulty, { prompt: `${prompt}\n\nSkills:\n${listing}` }) },
      draw: { role: "generator", name: slot.generator, record: record.id, index: slot.trial },
      isUsable: (stored) => readChoice(stored, menu) !== "unreadable",
    });
    return reply && readChoice(reply, menu);
  };
}

/** Takes `{"skill": NAME}`, `{"skill": null}`, or a bare name. A name within prose may be one that it turns down. */
export function readChoice({ ending, text }: Reply, menu: Skill[]): Choice {
  if (ending !== "complete") return "unreadable";
  const { answer } = splitReasoning(text);
  const given = findJsonValues(answer).flatMap(({ value }) =>
    isJsonObject(value) && Object.hasOwn(value, "skill") ? [value.skill] : [],
  );
  const choices = new Set((given.length > 0 ? given : [answer]).map((name) => named(name, menu)));
  const [choice = "unreadable"] = choices;
  return choices.size === 1 ? choice : "unreadable";
}

function named(name: unknown, menu: Skill[]): Choice {
  if (name === null) return "none";
  if (typeof name !== "string") return "unreadable";
  const bare = name.replace(/^[\s"'`*]+|(?<![\s"'`*.])[\s"'`*.]+$/g, "").toLowerCase();
  const skill = menu.find((each) => each.name === name) ?? menu.find((each) => each.name.toLowerCase() === bare);
  return skill ?? (bare === "none" || bare === "null" ? "none" : "unreadable");
}
