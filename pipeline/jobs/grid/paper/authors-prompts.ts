import { createHash } from "node:crypto";
import { promptUnder, type Rubric } from "../../../judging/rubric/rubric.js";
import { fillTemplate } from "../../../judging/rubric/template.js";
import type { Condition } from "../../../records/verdict.js";
import { type PaperRubric, paperRubricNamed, type RubricOrigin } from "./provenance.js";

export type Digests = [form: PaperRubric, digests: { withGt: string; withoutGt: string }][];

/** Of the judge prompts in ServiceNow/SyGra at 97cca4f, in tasks/agentic_bfcl_judge_eval/graph_config*.yaml. */
const AUTHORS_DIGESTS: Digests = [
  ["structured", { withGt: "9f5b5a95391f62c7", withoutGt: "01e791a90fc8c2ef" }],
  ["structured-cautious", { withGt: "9f5b5a95391f62c7", withoutGt: "4bc31618a839c052" }],
  ["freeform", { withGt: "8f31a72cbb2dacf5", withoutGt: "5c9e61a54ab2c641" }],
];

/** A file's name and placeholders prove nothing, so a rubric is the authors' only if it sends their words. */
export function originOf(rubric: Rubric, conditions: Condition[], known: Digests = AUTHORS_DIGESTS): RubricOrigin {
  const { name, system, requests, responseSchema } = rubric;
  const isSentAlone = !system && requests === "one" && !responseSchema;
  const match = known.find(([, { withGt, withoutGt }]) =>
    conditions.every((condition) => digestOf(rubric, condition) === (condition === "without-gt" ? withoutGt : withGt)),
  );
  return { name, form: match?.[0] ?? paperRubricNamed(name), authors: isSentAlone && match !== undefined };
}

/** Of letters, digits and placeholders alone: copying a prompt out of YAML changes its spacing and may lose its emoji. */
function digestOf(rubric: Rubric, condition: Condition): string {
  const text = fillTemplate(promptUnder(rubric, condition), { has: () => true, textOf: (placeholder) => placeholder });
  return createHash("sha256")
    .update(text.replace(/[^\p{L}\p{N}]/gu, ""))
    .digest("hex")
    .slice(0, 16);
}
