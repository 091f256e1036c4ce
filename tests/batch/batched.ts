import type { RunOptions } from "../../pipeline/jobs/grid/run-study.js";
import { batchServer, type Script } from "../support/batch-server.js";
import type { Answer, ServerRequest } from "../support/provider-server.js";
import { recordIndexIn } from "../support/records.js";
import { FAIL, PASS, studyFolder } from "../support/studies.js";

export const env = { MY_KEY: "secret-batch-key" };
const usage = { input: 1000, output: 100 };

/** Passes the even records. At $10 and $100 a million, a reply costs $0.02 live. */
export const byRecord = ({ prompt }: ServerRequest): Answer => ({
  text: recordIndexIn(prompt) % 2 ? FAIL : PASS,
  usage,
});

export const modelAt = (server: { url: string }, provider: string, settings: object = {}) => ({
  name: "judge",
  model: `${provider}:test-model`,
  baseUrl: server.url + (["openai", "compatible"].includes(provider) ? "/v1" : ""),
  apiKeyEnv: "MY_KEY",
  price: { input: 10, output: 100 },
  ...settings,
});

interface Scene extends Script {
  answer?: Parameters<typeof batchServer>[0];
  records?: number;
  judge?: object;
}

/** A study of one judge behind a batch server. `run` is `voirdire run --batch`. */
export async function batched(provider: string, { answer = byRecord, records = 5, judge, ...script }: Scene = {}) {
  const server = await batchServer(answer, script);
  const study = studyFolder({ judges: [modelAt(server, provider, judge)] }, { records });
  const warnings: string[] = [];
  const run = (options: RunOptions = {}) =>
    study.run({ batch: true, poll: 0.01, env, onWarning: (message) => warnings.push(message), ...options });
  const scores = () =>
    study
      .verdicts()
      .sort((a, b) => a.record.localeCompare(b.record))
      .map((row) => row.score ?? row.status);
  return { server, study, run, scores, warnings };
}
