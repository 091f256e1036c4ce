import type { Estimate } from "../../stats/estimate.js";
import { wilson } from "../../stats/wilson.js";
import { PANEL_QUESTIONS, type PanelAnswer } from "./panel.js";

export interface PanelSummary {
  /** How many records were put to the panel. */
  records: number;
  /** Records that could not be, for want of an easy, a medium and a hard query. */
  withoutRewrites: number;
  questions: QuestionSummary[];
  /** Counts over all four questions. */
  members: ({ name: string } & Record<PanelAnswer, number>)[];
}

export interface QuestionSummary {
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
