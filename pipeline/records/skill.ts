/** Written know-how that a generator may be given. No judge sees it. */
export interface Skill {
  name: string;
  /** All that an agent sees of it before loading it. */
  description: string;
  text: string;
}

/** A skill of a study. With neither list, it is right for every record. */
export interface StudySkill extends Skill {
  records?: string[];
  domains?: string[];
}

/** What a generator is given: no skill, those that are right for the record, another, or a list to pick from. */
const SKILL_ARMS = ["none", "right", "wrong", "choose"] as const;
export type SkillArm = (typeof SKILL_ARMS)[number];

/** One of the generators into which a study's entry was expanded. */
export interface Arm {
  /** The entry's name. */
  of: string;
  skill: SkillArm;
}

/** Which skill a generator had. `unreadable` is a choice that named neither a skill nor none, and so loaded nothing. */
export const SKILL_FITS = ["right", "wrong", "none", "unreadable"] as const;
export type SkillFit = (typeof SKILL_FITS)[number];

export interface SkillUse {
  /** The names of the skills. */
  loaded: string[];
  fit: SkillFit;
  /** Passages of the plan's messages that name or quote a skill, and that no judge is shown. */
  withheld?: string[];
}
