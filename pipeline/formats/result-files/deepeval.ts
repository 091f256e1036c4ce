import type { JsonObject } from "../../records/json.js";
import { objectOf, objectsIn, textOf } from "../traces/turns.js";
import { fieldsOf, type Grade, type Graded, type ResultFormat } from "./graded.js";

/** A test run of DeepEval, from its results folder or from `.deepeval/`. */
export const deepevalResults: ResultFormat = {
  outputsIn(value): Graded[] | undefined {
    const { testCases, conversationalTestCases } = objectOf(value.testRunData ?? value);
    const cases = [...objectsIn(testCases), ...objectsIn(conversationalTestCases)];
    return cases.some((each) => "metricsData" in each) ? cases.map(outputOf) : undefined;
  },
  hasFieldsOfTasks: false,
};

function outputOf(testCase: JsonObject, at: number): Graded {
  const { name, input, turns, actualOutput, toolsCalled, metadata, additionalMetadata, metricsData } = testCase;
  const fields = fieldsOf("metadata", objectOf(metadata ?? additionalMetadata));
  return {
    name: textOf(name) ?? `test-${at + 1}`,
    task: input ?? turns,
    output: [actualOutput, toolsCalled, testCase.expectedOutput, testCase.context, testCase.retrievalContext, fields],
    fields,
    grades: objectsIn(metricsData).map(gradeOf),
  };
}

/** DeepEval writes a metric's error as a fail. */
function gradeOf({ name, evaluationModel, threshold, success, score, reason, error }: JsonObject): Grade {
  return {
    grader: textOf(name) ?? "metric",
    variant: [textOf(evaluationModel), textOf(threshold)].filter(Boolean).join(" at "),
    score: error ? null : (success ?? null),
    rawScore: score,
    reason: textOf(error) ?? textOf(reason),
  };
}
