import { groupBy } from "../../records/group-by.js";
import { count, list, someOf } from "../../records/phrases.js";
import type { SkillArm } from "../../records/skill.js";
import type { Estimate } from "../../stats/estimate.js";
import { inCondition, judgeName } from "../../table/names.js";
import type { Summary } from "../../table/summary.js";
import { percent, shownName, signedPoints } from "../../table/wording.js";
import type { LiftReading } from "./judge-lift.js";
import { sureSign } from "./judge-lift.js";
import { leakWarning } from "./leaks.js";
import type { ArmKey, ArmLift, JudgeLift, SkillLift } from "./skill-lift.js";

const MOST_FINDINGS = 3;

export const ARM_NAMES: Record<SkillArm, string> = {
  none: "no skill",
  right: "the right skill",
  wrong: "a wrong skill",
  choose: "its own choice",
};

export function truthName({ truth }: SkillLift): string {
  return truth === "verifier" ? "the verifier" : `the ${truth} reference`;
}

export function entryName({ generator, simulated }: Omit<ArmKey, "arm">): string {
  return shownName(generator, simulated);
}

export function armOf({ arms }: SkillLift, row: JudgeLift): ArmLift {
  return arms.find(({ generator, arm }) => generator === row.generator && arm === row.arm) as ArmLift;
}

/** A judge, with its condition where the study has several. */
export function hearingName(summary: Summary, row: JudgeLift): string {
  const hasOthers = summary.judges.some(({ condition }) => condition !== row.condition);
  return `${judgeName(summary, row)}${hasOthers ? ` ${inCondition(row.condition)}` : ""}`;
}

/** A study with arms is about them, so these open its report. */
export function skillFindings(summary: Summary): string[] {
  const { skills } = summary;
  if (!skills) return [];
  const byEntry = groupBy(
    skills.arms.filter(({ pairs }) => pairs > 0),
    ({ generator }) => generator,
  );
  const lifts = [...byEntry.values()].map((arms) => {
    const first = arms[0] as ArmLift;
    const choices = skills.choices.find(({ generator }) => generator === first.generator);
    const loads = choices
      ? ` Choosing, it loads the right skill ${share(choices.right)} of the time, and a wrong one ${share(choices.wrong)}.`
      : "";
    return `Skill lift of ${entryName(first)}, by ${truthName(skills)}: ${arms.map(effect).join("; ")}.${loads}`;
  });
  return [...misreadings(summary, skills, "judge-only"), ...lifts, ...misreadings(summary, skills, "missed")];
}

function effect({ arm, lift, p, holmP }: ArmLift): string {
  const verb = ["hurts", "makes no sure difference", "helps"][sureSign(lift, holmP) + 1];
  const looksSure = sureSign(lift, holmP) === 0 && sureSign(lift, p) !== 0;
  return `${ARM_NAMES[arm]} ${verb}${looksSure ? " once the other arms are allowed for" : ""}, ${inPoints(lift)}`;
}

function misreadings(summary: Summary, skills: SkillLift, reading: LiftReading): string[] {
  const size = ({ gap }: JudgeLift): number => Math.abs(gap.value ?? 0);
  const rows = skills.judges.filter((row) => row.reading === reading).sort((a, b) => size(b) - size(a));
  const byJudge = [...groupBy(rows, (row) => judgeName(summary, row)).values()];
  const sentences = byJudge.slice(0, MOST_FINDINGS).map((own) => {
    const row = own[0] as JudgeLift;
    const arm = armOf(skills, row);
    const kind = ((reading === "missed" ? arm : row).lift.value ?? 0) > 0 ? "lift" : "harm";
    const opening = `A ${kind} that ${reading === "missed" ? "the judge misses" : "only the judge sees"}`;
    const more = own.length > 1 ? ` It does so in ${count(own.length - 1, "more comparison")}.` : "";
    return (
      `${opening}: ${hearingName(summary, row)} reports ${inPoints(row.lift)} for ${entryName(arm)} with ` +
      `${ARM_NAMES[row.arm]}, where ${truthName(skills)} finds ${inPoints(arm.lift)}.${more}`
    );
  });
  const others = byJudge.slice(MOST_FINDINGS).map(([row]) => judgeName(summary, row as JudgeLift));
  return others.length > 0 ? [...sentences, `The same holds of ${someOf(others)}.`] : sentences;
}

export function skillCaveats({ skills }: Summary): string[] {
  if (!skills) return [];
  const { truth, arms, leaks, withheld, choices } = skills;
  const leftOut = arms.reduce((sum, arm) => sum + arm.leftOut, 0);
  const unclear = choices.filter(({ unreadable }) => unreadable.value);
  const caveats = leaks.slice(0, MOST_FINDINGS).map(leakWarning);
  if (leaks.length > MOST_FINDINGS) {
    caveats.push(`So may ${someOf(leaks.slice(MOST_FINDINGS).map(({ skill }) => `"${skill}"`))}.`);
  }
  if (truth !== "verifier" && arms.some(({ pairs }) => pairs > 0)) {
    caveats.push(`No plan was executed, so skill lift is by ${truthName(skills)}, which may fail a plan that works.`);
  }
  if (leftOut > 0) {
    const cause = truth === "verifier" ? "a world that broke or is missing" : "no ground truth";
    caveats.push(`Left out of skill lift: ${count(leftOut, "pair")} with a provider's error or ${cause}.`);
  }
  if (withheld > 0) {
    caveats.push(`In ${count(withheld, "plan")}, sentences that name or quote a skill were kept from the judges.`);
  }
  if (unclear.length > 0) {
    const shares = unclear.map((row) => `${share(row.unreadable)} for ${entryName(row)}`);
    caveats.push(`Choices of a skill that could not be read, and loaded none: ${list(shares)}.`);
  }
  return caveats;
}

function inPoints(estimate: Estimate): string {
  return estimate.value === null ? "nothing" : signedPoints(estimate);
}

function share({ value }: Estimate): string {
  return percent(value ?? 0);
}
