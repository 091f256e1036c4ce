import type { Ask } from "../../models/ask.js";
import type { Plan, Slot } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import type { Skill, SkillArm, SkillFit } from "../../records/skill.js";
import type { Generator } from "../generator.js";
import type { Chooser } from "./choose.js";
import type { SkillLibrary } from "./library.js";
import { tellingSentences } from "./withhold.js";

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
    // Without the names, which the agent then cannot pass on to a judge.
    const text = [preface, ...skills.map((skill) => skill.text)].join("\n\n");
    const plan = await base.generate(record, slot, ask, skills.length > 0 ? { text, fit } : undefined);
    if (!plan) return undefined;
    const withheld = plan.messages && skills.length > 0 ? tellingSentences(plan.messages, skills) : [];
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
