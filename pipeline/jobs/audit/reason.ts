import { count, inDigits, list } from "../../records/phrases.js";
import { causes } from "../../table/causes.js";
import { percent, percentWithInterval } from "../../table/wording.js";
import type { Pattern } from "./diagnosis.js";
import { SIDES } from "./figures.js";
import { FEWEST_RECORDS_FOR_A_PROBE, MOST_RECORDS } from "./gate.js";
import type { Audit, CriterionRow } from "./result.js";

type Findings = Omit<Audit, "reason">;

/** How many probes or criteria a sentence names before it sums up the rest. */
export const MOST_NAMED = 3;

const PATTERNS: Record<Pattern, string> = {
  "passes-everything": "passes everything, or nearly",
  "fails-everything": "fails everything, or nearly",
  chance: "cannot be told from chance",
  inverted: "prefers faulty plans, as if its scale ran the other way",
};

/** Why the audit decided as it did, in one sentence. `pendingVerdicts` are those asked for and not yet given. */
export function reasonOf(audit: Findings, pendingVerdicts: number): string {
  if (pendingVerdicts > 0) {
    return `The audit stopped with ${count(pendingVerdicts, "verdict")} still to come; the same command resumes it.`;
  }
  const why = { pass: whyPassed, fail: whyFailed, inconclusive: whyInconclusive }[audit.decision](audit);
  return `${why}${untestedClause(audit)}.`;
}

/** A limit as it was given: 80%, or 79.5%. */
export function limitText(limit: number): string {
  return `${Number((100 * limit).toFixed(4))}%`;
}

/** What was measured against what is asked, to follow "it" or "the judge". */
export function criterionText({ measure, probe, flagged, limit }: CriterionRow): string {
  const [share, bound] = [percentWithInterval(flagged), limitText(limit)];
  return measure === "detection"
    ? `catches ${share} of ${probe ? `${probe} ` : ""}faults against a minimum of ${bound}`
    : `flags ${share} of ${probe ? `harmless ${probe} plans` : "harmless edits"} against a maximum of ${bound}`;
}

function whyPassed(audit: Findings): string {
  const despite = audit.blindSpots.length > 0 ? `, though it is blind to ${list(audit.blindSpots)}` : "";
  return `The judge ${ratesText(audit)}, and is surely within every limit${despite}`;
}

function whyFailed(audit: Findings): string {
  const { pattern, blindSpots, overStrict, criteria, regression } = audit;
  if (pattern) return `The judge ${PATTERNS[pattern]}: it ${ratesText(audit)}`;
  const isNamed = ({ probe = "" }: CriterionRow): boolean => [...blindSpots, ...overStrict].includes(probe);
  const broken = criteria.filter((criterion) => criterion.standing === "broken" && !isNamed(criterion));
  return `The judge ${list([
    ...(blindSpots.length > 0 ? [`is blind to ${list(blindSpots)}`] : []),
    ...(overStrict.length > 0 ? [`wrongly flags the harmless ${list(overStrict)}`] : []),
    ...firstFew(broken),
    ...(regression?.regressed ? ["has surely got worse since the earlier audit"] : []),
  ])}`;
}

function whyInconclusive(audit: Findings): string {
  const { criteria, failures, failed, n, records } = audit;
  const missing = SIDES.find((side) => !criteria.some(({ measure }) => measure === side));
  if (missing) {
    const kind = missing === "detection" ? "fault" : "harmless edit";
    return `No ${kind} could be put to the judge on these records, so audit it on others`;
  }
  const failedText = `${inDigits(failed)} of the judge's ${count(n + failed, "verdict")} failed`;
  if (failures && (n === 0 || criteria.some(({ standing }) => standing === "spoilt"))) {
    return `No pass is possible, because ${failedText} (${causes(failures.counts)})`;
  }
  const open = criteria.filter(({ standing }) => standing === "open");
  const cause = `${count(records, "record")} cannot show whether the judge is within limits: it ${list(firstFew(open))}`;
  return `${cause}${failures ? `, and ${failedText}` : ""}; ${outlook(audit)}`;
}

function outlook({ moreRecords, records, failed }: Findings): string {
  if (moreRecords === undefined) {
    return `more records are unlikely to settle it${failed > 0 ? " while verdicts fail" : ", so near is it to a limit"}`;
  }
  const beyond = records >= MOST_RECORDS ? `, but an audit ends at ${MOST_RECORDS}` : "";
  return `about ${count(Number(moreRecords.toPrecision(2)), "more record")} would settle it${beyond}`;
}

function firstFew(criteria: CriterionRow[]): string[] {
  const others = criteria.length - MOST_NAMED;
  const named = criteria.slice(0, MOST_NAMED).map(criterionText);
  return others > 0 ? [...named, `stands likewise on ${count(others, "more criterion", "more criteria")}`] : named;
}

function ratesText({ detection, falseAlarms }: Findings): string {
  const [caught, flagged] = [detection, falseAlarms].map(({ value }) => percent(value ?? 0));
  return `catches ${caught} of planted faults and flags ${flagged} of harmless edits`;
}

function untestedClause({ untested, probes }: Findings): string {
  if (untested.length === 0) return "";
  const names = untested.length === probes.length ? "each probe on its own" : list(untested);
  return `; untested, with under ${FEWEST_RECORDS_FOR_A_PROBE} records that fit: ${names}`;
}
