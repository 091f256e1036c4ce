import { isJsonObject, type JsonObject } from "../../records/json.js";
import { excerpt } from "../../records/programs/program-output.js";
import { objectOf, objectsIn, textOf } from "../traces/turns.js";
import { fieldsOf, type Grade, type Graded, type ResultFormat } from "./graded.js";

const LONGEST_LABEL = 40;

/** What `promptfoo eval --output` writes, as JSON or JSON Lines. */
export const promptfooResults: ResultFormat = {
  outputsIn(value): Graded[] | undefined {
    const { results } = isJsonObject(value.results) ? value.results : value;
    const rows = results === undefined ? [value] : objectsIn(results);
    return rows.some((row) => isJsonObject(row.testCase) && "promptIdx" in row) ? rows.map(outputOf) : undefined;
  },
  hasFieldsOfTasks: true,
};

function outputOf(row: JsonObject): Graded {
  const { description, vars, metadata } = objectOf(row.testCase);
  const provider = objectOf(row.provider);
  return {
    name: textOf(description) ?? `test-${Number(row.testIdx) + 1}`,
    task: [description, vars, metadata],
    output: objectOf(row.response).output,
    generator: `${textOf(provider.label) || textOf(provider.id)}: ${promptNameOf(row)}`,
    fields: { ...fieldsOf("vars", objectOf(vars)), ...fieldsOf("metadata", objectOf(metadata)) },
    grades: withoutParts(objectsIn(objectOf(row.gradingResult).componentResults)).map(gradeOf),
  };
}

/** A prompt with no label is labelled by its whole text, and two may begin alike. */
function promptNameOf({ prompt, promptId }: JsonObject): string {
  const label = textOf(objectOf(prompt).label) ?? "";
  return label.length > LONGEST_LABEL ? `${excerpt(label, LONGEST_LABEL)} ${textOf(promptId)?.slice(0, 6)}` : label;
}

/** A set of assertions is followed by its parts. They are left out, since the set may pass though one of them fails. */
function withoutParts(results: JsonObject[]): JsonObject[] {
  let next = 0;
  return results.filter(({ componentResults }, at) => {
    if (at < next) return false;
    next = at + 1 + objectsIn(componentResults).length;
    return true;
  });
}

/** promptfoo writes a grader's error as a fail. */
function gradeOf(result: JsonObject): Grade {
  const { metric, type, provider } = objectOf(objectOf(result.metadata).assertionSet ?? result.assertion);
  const isError = [result, ...objectsIn(result.componentResults)].some(
    ({ metadata }) => objectOf(metadata).graderError,
  );
  return {
    grader: textOf(metric) ?? textOf(type) ?? "assertion",
    variant: textOf(provider) ?? textOf(objectOf(provider).label) ?? textOf(objectOf(provider).id),
    score: isError && !result.pass ? null : (result.pass ?? null),
    rawScore: result.score,
    reason: textOf(result.reason),
  };
}
