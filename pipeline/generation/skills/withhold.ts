import { mentions } from "../../probes/mentions.js";
import type { Message } from "../../records/plan.js";
import type { Skill } from "../../records/skill.js";

/** Fewer words in a row are shared by chance. */
const QUOTED_WORDS = 8;

/** The sentences in which an agent names or quotes a skill, which would tell a judge that it had one. */
export function tellingSentences(messages: Message[], skills: Skill[]): string[] {
  const textOf = (isWanted: (role: Message["role"]) => boolean): string =>
    messages.flatMap(({ role, content }) => (isWanted(role) ? content : [])).join("\n");
  // What the user or a tool said, an agent with no skill could repeat too.
  const heard = textOf((role) => role === "user" || role === "tool");
  const common = new Set(runsOf(heard));
  const quotes = new Set(skills.flatMap(({ text }) => runsOf(text)).filter((run) => !common.has(run)));
  const whole = skills.map(({ text }) => wordsOf(text).join(" "));
  const isTelling = (sentence: string): boolean =>
    runsOf(sentence).some((run) => quotes.has(run)) ||
    whole.includes(wordsOf(sentence).join(" ")) ||
    skills.some(({ name }) => isNamed(name, sentence) && !isNamed(name, heard));
  const sentences = textOf((role) => role === "assistant").split(/(?<=[.!?])\s+|\n+/);
  return [...new Set(sentences.filter((sentence) => sentence.trim() !== "" && isTelling(sentence)))];
}

/** A name such as `refunds` is a plain word too, unless it is called a skill. */
function isNamed(name: string, text: string): boolean {
  return mentions(text, name) && (/[-_]/.test(name) || mentions(text, "skill"));
}

function runsOf(text: string): string[] {
  const words = wordsOf(text);
  return words.slice(QUOTED_WORDS - 1).map((_, start) => words.slice(start, start + QUOTED_WORDS).join(" "));
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
