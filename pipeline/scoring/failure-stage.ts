import type { FailureStage } from "../records/execution.js";
import type { Call } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";

export function failureStageOf(_calls: Call[], _record: TaskRecord): FailureStage {
  return "wrong-answer";
}
