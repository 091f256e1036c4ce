import type { Ask } from "../../models/ask.js";
import { mentions } from "../../probes/mentions.js";
import type { Message, Plan, Slot } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import type { Skill, SkillArm, SkillFit } from "../../records/skill.js";
import type { Generator } from "../generator.js";
import type { Chooser } from "./choose.js";
import type { SkillLibrary } from "./library.js";

interface SkillArmOptions {
  arm: SkillArm;
  library: SkillLibrary;
  chooser: Chooser;
  /** What comes before the text of the skills. */
  preface: string;
}

interface Loaded {
  skills: Skill[];
  fit: SkillFit;
}

/** The generator, given what its arm calls for. All arms keep to the records that have a right skill. */
export function withSkillArm<Base extends Generator>(base: Base, options: SkillArmOptions): Base {
  const { arm, library, chooser, preface } = options;

  async function load(record: TaskRecord, slot: Slot, ask: Ask): Promise<Loaded | undefined> {
    if (arm === "none") return { skills: [], fit: "none" };
    if (arm === "wrong") return { skills: [library.wrongFor(record) as Skill], fit: "wrong" };
    const right = library.rightFor(record);
    if (arm === "right") return { skills: right, fit: "right" };
    const choice = await chooser({ record, slot, menu: library.menuFor(record), right, ask });
    if (choice === undefined) return undefined;
    if (typeof choice === "string") return { skills: [], fit: choice };
    return { skills: [choice], fit: right.some(({ name }) => name === choice.name) ? "right" : "wrong" };
  }

  async function generateWith(loaded: Loaded, record: TaskRecord, slot: Slot, ask: Ask): Promise<Plan | undefined> {
    const { skills, fit } = loaded;
    // The names are left out, so that the agent cannot pass them on to a judge.
    const text = [preface, ...skills.map((skill) => skill.text)].join("\n\n");
    const plan = await base.generate(record, slot, ask, skills.length > 0 ? { text, fit } : undefined);
    if (!plan) return undefined;
    const withheld = plan.messages && skills.length > 0 ? revealingSentences(plan.messages, skills) : [];
    return {
      ...plan,
      skill: { loaded: skills.map(({ name }) => name), fit, ...(withheld.length > 0 && { withheld }) },
    };
  }

  const isCovered = (record: TaskRecord): boolean =>
    library.rightFor(record).length > 0 && (arm !== "wrong" || library.wrongFor(record) !== undefined);
  const arms: Pick<Generator, "slots" | "generate" | "rehearse"> = {
    slots: (record) => (isCovered(record) ? base.slots(record) : []),
    async generate(record, slot, ask): Promise<Plan | undefined> {
      const loaded = await load(record, slot, ask);
      return loaded && generateWith(loaded, record, slot, ask);
    },
    async rehearse(record, slot, ask): Promise<void> {
      const likely: Loaded = { skills: library.rightFor(record).slice(0, 1), fit: "right" };
      await generateWith((await load(record, slot, ask)) ?? likely, record, slot, ask);
    },
  };
  return { ...base, ...arms };
}

/** Fewer words in a row are shared by chance. */
const QUOTED_WORDS = 8;

/** The sentences in which an agent names or quotes a skill, which would tell a judge that it had one. */
export function revealingSentences(messages: Message[], skills: Skill[]): string[] {
  const textOf = (isWanted: (role: Message["role"]) => boolean): string =>
    messages.flatMap(({ role, content }) => (isWanted(role) ? content : [])).join("\n");
  // What the user or a tool said, an agent with no skill could repeat too.
  const givenToAgent = textOf((role) => role === "user" || role === "tool");
  const common = new Set(runsOf(givenToAgent));
  const quotes = new Set(skills.flatMap(({ text }) => runsOf(text)).filter((run) => !common.has(run)));
  const whole = skills.map(({ text }) => wordsOf(text).join(" "));
  const reveals = (sentence: string): boolean =>
    runsOf(sentence).some((run) => quotes.has(run)) ||
    whole.includes(wordsOf(sentence).join(" ")) ||
    skills.some(({ name }) => isNamed(name, sentence) && !isNamed(name, givenToAgent));
  const sentences = textOf((role) => role === "assistant").split(/(?<=[.!?])\s+|\n+/);
  return [...new Set(sentences.filter((sentence) => sentence.trim() !== "" && reveals(sentence)))];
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
