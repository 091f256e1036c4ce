import { NO_RUBRIC } from "../../../judging/judge.js";
import { InputError } from "../../../records/errors.js";
import { suggest } from "../../../records/suggest.js";
import { valueAt } from "../../../stats/column.js";
import { groupBy, isFaulty, referencedOf, type Selection, selectAll, where } from "../../../table/select.js";
import type { VerdictTable } from "../../../table/verdict-table.js";

export interface Entrant {
  judge: string;
  rubric: string;
}

/** A judge with a rubric, under one condition. */
export interface Contender extends Selection, Entrant {
  name: string;
}

export interface Choice {
  /** By name. Default: all. */
  judges?: string[];
  rubrics?: string[];
  /** Default: `without-gt`, or else the first. */
  condition?: string;
}

export interface Field {
  condition: string;
  contenders: Contender[];
  /** Plans left out because they are faulty to one contender and correct to another. */
  disputed: number;
}

export function fieldOf(table: VerdictTable, choice: Choice): Field {
  const all = groupBy(referencedOf(selectAll(table)), ["judge", "rubric", "condition"]).map((group) => ({
    ...group,
    ...group.key,
  }));
  const picked = pickEntrants(all, choice);
  const condition = pickCondition([...new Set(picked.map((group) => group.condition))], choice.condition);
  const groups = picked.filter((group) => group.condition === condition);
  requireRivals(groups);
  const disputed = disputedItems(table, groups);
  const { codes } = table.columns.item;
  const contenders = groups.map(({ judge, rubric, ...group }) => ({
    name: nameAmong(groups, { judge, rubric }),
    judge,
    rubric,
    ...where(group, (verdict) => !disputed.has(codes[verdict] as number)),
  }));
  if (contenders.some(({ verdicts }) => verdicts.length === 0)) {
    throw new InputError("the contenders' references disagree on which plans are faulty", {
      fix: "Give each item one reference, whoever judged it.",
    });
  }
  return { condition, contenders, disputed: disputed.size };
}

/** A judge that takes no rubric stays in when rubrics are picked only if it is picked by name itself. */
export function pickEntrants<T extends Entrant>(entrants: T[], { judges, rubrics }: Choice): T[] {
  const ofJudges = withNames(entrants, "judge", judges);
  const ofRubrics = withNames(ofJudges, "rubric", rubrics);
  return ofJudges.filter((entrant) => ofRubrics.includes(entrant) || (judges?.length && entrant.rubric === NO_RUBRIC));
}

export function pickCondition<Name extends string>(known: Name[], wanted: string | undefined): Name {
  const found = known.find((condition) => condition === (wanted ?? "without-gt"));
  if (found !== undefined || wanted === undefined) return found ?? (known[0] as Name);
  throw new InputError(`nothing here is judged under "${wanted}"`, {
    place: "--condition",
    fix: `Use one of: ${known.join(", ")}.`,
  });
}

export function requireRivals(entrants: Entrant[]): void {
  if (entrants.length >= 2) return;
  throw new InputError(`a comparison needs two rubrics or judges, and there is ${entrants[0] ? "only one" : "none"}`, {
    fix: "For example: voirdire compare --judge SPEC --rubric A --rubric B",
  });
}

function withNames<T extends Entrant>(entrants: T[], field: keyof Entrant, names: string[] = []): T[] {
  const known = [...new Set(entrants.map((entrant) => entrant[field]))];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new InputError(`no ${field} here is called "${unknown}"`, {
      place: `--${field}`,
      fix: suggest(unknown, known),
    });
  }
  return entrants.filter((entrant) => names.length === 0 || names.includes(entrant[field]));
}

/** Only what tells it from the others. */
function nameAmong(all: Entrant[], { judge, rubric }: Entrant): string {
  if (all.every((other) => other.judge === judge)) return rubric;
  const isSoleRubric = all.every((other) => other.judge !== judge || other.rubric === rubric);
  return isSoleRubric ? judge : `${judge} with ${rubric}`;
}

function disputedItems(table: VerdictTable, groups: Selection[]): Set<number> {
  const { item } = table.columns;
  const truths = new Map<string, boolean>();
  const disputed = new Set<number>();
  for (const { verdicts } of groups) {
    for (const verdict of verdicts) {
      const [name, faulty] = [valueAt(item, verdict), isFaulty(table, verdict)];
      if (truths.get(name) === !faulty) disputed.add(item.codes[verdict] as number);
      truths.set(name, faulty);
    }
  }
  return disputed;
}
