import type { Ask } from "../../models/ask.js";
import type { ChatRequest } from "../../models/chat.js";
import type { Endpoint } from "../../models/endpoint.js";
import type { JsonObject } from "../../records/json.js";
import type { TaskRecord } from "../../records/record.js";
import type { Reply } from "../../records/reply.js";
import type { Estimate } from "../../stats/estimate.js";
import { wilson } from "../../stats/wilson.js";
import { fieldOf, fillPrompt, isRejection, partsOf } from "./prompt.js";

export const PAPER_PANEL_RECORDS = 198;

/** `paper` is the share of its records on which the paper's panel was unanimous. */
export const PANEL_QUESTIONS = [
  { key: "medium_keeps_ground_truth", label: "Medium keeps the ground truth", paper: 0.949 },
  { key: "hard_keeps_ground_truth", label: "Hard keeps the ground truth", paper: 0.768 },
  { key: "medium_is_harder", label: "Medium is harder than easy", paper: 0.581 },
  { key: "hard_is_harder", label: "Hard is harder than medium", paper: 0.939 },
] as const;

type PanelAnswer = "yes" | "no" | "failed";

export interface Panelist {
  name: string;
  endpoint: Endpoint<ChatRequest>;
}

const FIELDS: JsonObject = {
  reasons: { type: "string" },
  ...Object.fromEntries(PANEL_QUESTIONS.map(({ key }) => [key, { type: "boolean" }])),
};
const RESPONSE_SCHEMA = {
  type: "object",
  properties: FIELDS,
  required: Object.keys(FIELDS),
  additionalProperties: false,
};

export function hasRewrites({ queries: { easy, medium, hard } }: TaskRecord): boolean {
  return Boolean(easy && medium && hard);
}

/** An answer for each of `PANEL_QUESTIONS`, or undefined while the reply is pending. */
export async function askPanelist(
  record: TaskRecord,
  { name, endpoint }: Panelist,
  ask: Ask,
): Promise<PanelAnswer[] | undefined> {
  const request: ChatRequest = {
    messages: [{ role: "user", content: fillPrompt("panel", partsOf(record)) }],
    responseSchema: RESPONSE_SCHEMA,
  };
  const reply = await ask({
    endpoint,
    request,
    draw: { role: "synth", name, rubric: "panel", record: record.id, index: 0 },
    isUsable: (stored) => !answersIn(stored).includes("failed"),
  });
  return reply && answersIn(reply);
}

function answersIn(reply: Reply): PanelAnswer[] {
  return PANEL_QUESTIONS.map(({ key }) => {
    const field = fieldOf(reply, key);
    const word = isRejection(field) || typeof field.value === "object" ? "" : String(field.value).trim().toLowerCase();
    if (word === "true" || word === "yes") return "yes";
    return word === "false" || word === "no" ? "no" : "failed";
  });
}

export interface PanelSummary {
  /** How many records were put to the panel. */
  records: number;
  /** Records that could not be, for want of an easy, a medium and a hard query. */
  withoutRewrites: number;
  questions: QuestionSummary[];
  /** Counts over all four questions. */
  members: ({ name: string } & Record<PanelAnswer, number>)[];
}

interface QuestionSummary {
  question: string;
  /** Records on which every member gave an answer. */
  n: number;
  /** Records on which some member's answer failed. */
  failed: number;
  /** The share of the `n` on which every member said yes. */
  unanimous: Estimate;
  /** The share of all the records, had every failed answer been a no, or a yes. */
  worst: number;
  best: number;
  paper: number;
}

/** @param answers By record, then member, then question. */
export function summarizePanel(answers: PanelAnswer[][][], names: string[]): Omit<PanelSummary, "withoutRewrites"> {
  const questions = PANEL_QUESTIONS.map(({ label, paper }, question) => {
    const votes = answers.map((members) => members.map((given) => given[question]));
    const whole = votes.filter((given) => !given.includes("failed"));
    const allYes = whole.map((given) => !given.includes("no"));
    return {
      question: label,
      n: whole.length,
      failed: votes.length - whole.length,
      unanimous: rateOf(allYes),
      worst: allYes.filter(Boolean).length / votes.length,
      best: votes.filter((given) => !given.includes("no")).length / votes.length,
      paper,
    };
  });
  const members = names.map((name, member) => {
    const given = answers.flatMap((ofRecord) => ofRecord[member] ?? []);
    const total = (wanted: PanelAnswer): number => given.filter((answer) => answer === wanted).length;
    return { name, yes: total("yes"), no: total("no"), failed: total("failed") };
  });
  return { records: answers.length, questions, members };
}

function rateOf(outcomes: boolean[]): Estimate {
  if (outcomes.length === 0) return { value: null, reason: "no record has an answer from every member" };
  const mean = outcomes.filter(Boolean).length / outcomes.length;
  return wilson({ mean, size: outcomes.length, freedom: Number.POSITIVE_INFINITY }, 0.025);
}
