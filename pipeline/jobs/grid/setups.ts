import { createHash } from "node:crypto";
import type { Study } from "../../engine/study.js";
import type { JudgeSpec } from "../../judging/judge-kind.js";
import { canonicalJson } from "../../records/json.js";
import type { JudgeSetup, Setups } from "../../table/summary.js";

/** What the analyses need to know of the models behind a study's names. */
export function setupsOf({ judges, generators }: Study): Setups {
  return {
    judges: judges.map(judgeSetup),
    generators: generators.flatMap((spec) => (spec.settings ? [{ name: spec.name, model: spec.settings.model }] : [])),
  };
}

function judgeSetup(spec: JudgeSpec): JudgeSetup {
  const { name, kind } = spec;
  if (!spec.settings) return { name, kind };
  const { model, temperature, thinking, maxTokens, extraBody } = spec.settings;
  // Summaries get shared, and a request body may hold what its owner would not share.
  const digest = extraBody && createHash("sha256").update(canonicalJson(extraBody)).digest("hex").slice(0, 8);
  const settings = { temperature, thinking, maxTokens, extraBody: digest };
  return { name, kind, model, settings: JSON.parse(JSON.stringify(settings)) };
}
