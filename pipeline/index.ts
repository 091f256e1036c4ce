// Every name here is a promise to keep. docs/library.md says what each is for.

export type { CostEstimate, LikelyCost } from "./engine/cost-estimate.js";
export type { RunResult } from "./engine/result.js";
export type { StudyFile } from "./engine/study-file.js";
export { analyze } from "./jobs/analyze/analyze.js";
export type { AnalyzeOptions, AnalyzeResult } from "./jobs/analyze/options.js";
export { audit } from "./jobs/audit/audit.js";
export { type AuditEstimate, estimateAudit } from "./jobs/audit/estimate.js";
export type { Audit, AuditResult } from "./jobs/audit/result.js";
export type { AuditOptions } from "./jobs/audit/setup.js";
export { compare, estimateComparison } from "./jobs/compare/compare.js";
export type { CompareOptions } from "./jobs/compare/options.js";
export type { CompareResult, Comparison } from "./jobs/compare/result.js";
export { estimateStudy, type RunOptions, runStudy } from "./jobs/grid/run-study.js";
export type { PassRateTrend } from "./jobs/pass-rate/analysis/trend.js";
export type { PassRateOptions, PassRateResult } from "./jobs/pass-rate/options.js";
export { passRate } from "./jobs/pass-rate/pass-rate.js";
export type { JudgePassRate } from "./jobs/pass-rate/report.js";
export type { JudgeFunction, JudgeReply, JudgeRequest } from "./judging/program/program.js";
export type { OwnProbe, ProbeTrace } from "./probes/own-probes.js";
export { InputError } from "./records/errors.js";
export type { Call } from "./records/plan.js";
export type { Tool } from "./records/record.js";
export type { Estimate } from "./stats/estimate.js";
export type { CellRow, JudgeRow, Summary } from "./table/summary.js";
export type { WorldTool, WorldVerifier } from "./world/folder/contract.js";
