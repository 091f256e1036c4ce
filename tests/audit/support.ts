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
Request: {{query}}
<plan>{{calls}}</plan>
Answer {"score": 1} or {"score": 0}.
`;

export const planIn = (prompt: string) => JSON.parse(/<plan>(.*)<\/plan>/s.exec(prompt)[1]);

export const verdict = (passes: boolean, reason = "I checked.") => JSON.stringify({ score: Number(passes), reason });

export const isCorrect = (prompt: string) =>
  canonicalJson(planIn(prompt)) === canonicalJson(correctCalls(recordIndexIn(prompt)));

/** A loopback model, with records and a rubric to audit it on. */
export async function servedAudit(answer: (prompt: string) => Answer, { records = 40 } = {}) {
  const server = await providerServer(({ prompt }) => answer(prompt));
  const folder = scratch({ "records.jsonl": jsonLines(incidentRecords(records)), "mine.md": RUBRIC });
  const [data, rubric, out] = ["records.jsonl", "mine.md", "out"].map((name) => join(folder, name));
  const [judge, baseUrl] = ["compatible:test-model", `${server.url}/v1`];
  const warnings: string[] = [];
  const options = { judge, baseUrl, rubric, data: [data], out, onWarning: (text: string) => warnings.push(text) };
  const flags = ["--judge", judge, "--base-url", baseUrl, "--rubric", rubric, "--data", data, "--out", out];
  return {
    server,
    folder,
    out,
    options,
    warnings,
    run: (more = {}) => audit({ ...options, ...more }),
    command: (...more: string[]) => cli(["audit", ...flags, ...more], { cwd: folder }),
  };
}
