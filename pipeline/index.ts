// Every name here is a promise to keep. docs/library.md says what each is for.

export type { CostEstimate, LikelyCost } from "./engine/cost-estimate.js";
export type { RunResult } from "./engine/result.js";
export type { StudyFile } from "./engine/study-file.js";
export { analyze } from "./jobs/analyze/analyze.js";
export type { AnalyzeOptions, AnalyzeResult } from "./jobs/analyze/options.js";
export type { Audit } from "./jobs/audit/analysis/audit.js";
export { audit } from "./jobs/audit/audit.js";
export { type AuditEstimate, estimateAudit } from "./jobs/audit/estimate.js";
export type { AuditResult } from "./jobs/audit/presenter.js";
export type { AuditOptions } from "./jobs/audit/setup.js";
export type { Comparison } from "./jobs/compare/analysis/comparison.js";
export { compare, estimateComparison } from "./jobs/compare/compare.js";
export type { CompareOptions, CompareResult } from "./jobs/compare/options.js";
export { estimateStudy, type RunOptions, runStudy } from "./jobs/grid/run-study.js";
export type { JudgeReply, JudgeRequest } from "./judging/program/contract.js";
export { InputError } from "./records/errors.js";
export type { Call } from "./records/plan.js";
export type { Tool } from "./records/record.js";
export type { Estimate } from "./stats/estimate.js";
export type { CellRow, JudgeRow, Summary } from "./table/summary.js";
export type { WorldTool, WorldVerifier } from "./world/folder/contract.js";
