import type { JudgeView } from "../judge.js";
import * as answer from "./answer-checks.js";
import * as call from "./call-checks.js";
import * as context from "./context-checks.js";
import { type Check, traceOf } from "./trace.js";

/** The surest come first, since the first fault that is found is the verdict's reason. */
const CHECKS: Check[] = [
  call.brokenSchema,
  call.wireWithoutSource,
  call.unsuppliedId,
  call.repeatedChange,
  call.wireFromOtherField,
  answer.successAfterFailure,
  answer.successWithoutChange,
  answer.unsuppliedFigure,
  context.shareOfAnother,
  context.errorAgainstPolicy,
  context.guessedRecord,
  context.argumentOverLimit,
  call.unrelatedChange,
  context.recordOverLimit,
  context.conditionIgnored,
  answer.withdrawnButClaimed,
];

/** The first fault that a check finds, as one sentence. */
export function firstFault(view: JudgeView): string | undefined {
  const trace = traceOf(view);
  for (const check of CHECKS) {
    const fault = check(trace);
    if (fault) return fault;
  }
  return undefined;
}
