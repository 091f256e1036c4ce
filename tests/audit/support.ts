import { join } from "node:path";
import { audit } from "../../pipeline/jobs/audit/audit.js";
import { canonicalJson } from "../../pipeline/records/json.js";
import { cli } from "../support/cli.js";
import { jsonLines, scratch } from "../support/files.js";
import { type Answer, providerServer } from "../support/provider-server.js";
import { correctCalls, incidentRecords, recordIndexIn } from "../support/records.js";

const RUBRIC = `---
scale: pass/fail
---
Tools: {{tools}}
Request: {{query}}
<plan>{{calls}}</plan>
Answer {"score": 1} or {"score": 0}.
`;

export const planIn = (prompt: string) => JSON.parse(/<plan>(.*)<\/plan>/s.exec(prompt)[1]);

export const verdict = (passes: boolean, reason = "I checked.") => JSON.stringify({ score: Number(passes), reason });

export const isCorrect = (prompt: string) =>
  canonicalJson(planIn(prompt)) === canonicalJson(correctCalls(recordIndexIn(prompt)));

export const flawless = (prompt: string) => verdict(isCorrect(prompt));

export const simulated = (name: string, options = {}) =>
  audit({ judge: `simulated:${name}`, out: scratch(), onWarning: () => {}, ...options });

/** The `data` option for these records. */
export const dataOf = (records: object[]) => [join(scratch({ "records.jsonl": jsonLines(records) }), "records.jsonl")];

/** A loopback model, with records and a rubric to audit it on. Each record gives `missing-call` and `unchanged`. */
export async function servedAudit(
  answer: (prompt: string) => Answer,
  { records = 40, probes = ["missing-call"] } = {},
) {
  const server = await providerServer(({ prompt }) => answer(prompt));
  const folder = scratch({ "records.jsonl": jsonLines(incidentRecords(records)), "mine.md": RUBRIC });
  const [data, rubric, out] = ["records.jsonl", "mine.md", "out"].map((name) => join(folder, name));
  const [judge, baseUrl] = ["compatible:test-model", `${server.url}/v1`];
  const warnings: string[] = [];
  const onWarning = (text: string) => warnings.push(text);
  const options = { judge, baseUrl, rubric, data: [data], probes, out, onWarning };
  const flags = ["--judge", judge, "--base-url", baseUrl, "--rubric", rubric, "--data", data, "--out", out];
  return {
    server,
    folder,
    out,
    options,
    warnings,
    run: (more = {}) => audit({ ...options, ...more }),
    command: (...more: string[]) => cli(["audit", ...flags, "--probes", probes.join(), ...more], { cwd: folder }),
  };
}
