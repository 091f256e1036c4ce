import { count, outOf } from "../../records/phrases.js";
import type { Block, Report } from "../report.js";
import type { CaseSet } from "./case-set.js";

/** The report with the case browser before its closing notes, unless nothing was judged. */
export function withCases(report: Report, cases: CaseSet): Report {
  if (cases.plans === 0) return report;
  const blocks: Block[] = [{ kind: "paragraph", text: introduction(cases) }];
  if (cases.cases.length > 0) blocks.push({ kind: "cases", cases });
  const notes = report.sections.findIndex(({ title }) => title.startsWith("How to read"));
  const at = notes < 0 ? report.sections.length : notes;
  return { ...report, sections: report.sections.toSpliced(at, 0, { title: "Cases", blocks }) };
}

function introduction({ plans, disputed, cases }: CaseSet): string {
  if (disputed === 0) return `Every verdict agrees with the reference, on ${count(plans, "plan")}.`;
  const found = `On ${outOf(disputed, plans, "plan")}, a judge disagrees with the reference or with another judge, or a verdict failed.`;
  if (cases.length === disputed) return found;
  return `${found} The case browser holds a sample of ${cases.length}, spread over judges, generators and kinds of disagreement. Rare kinds are favoured, so its counts are not rates.`;
}
