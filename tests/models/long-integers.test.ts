import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { schemaProblems } from "../../pipeline/records/tool-schema.js";
import { callProblem } from "../../pipeline/world/folder/folder-world.js";
import { env, modelAt } from "../batch/batched.js";
import { batchServer } from "../support/batch-server.js";
import { readLines } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { PASS, studyFolder } from "../support/studies.js";
import { PROVIDER_NAMES } from "./providers-support.js";

const ID = "1234567890123456789";
const ARGUMENTS = `{"id":${ID},"label":"${ID}"}`;
const parameters = { type: "object", properties: { id: { type: "integer" }, label: { type: "string" } } };
const tools = [{ name: "remove", parameters }];
const call = `{"id":"c1","name":"remove","arguments":${ARGUMENTS}}`;
const history = `[{"role":"user","content":"Remove it."},{"role":"assistant","content":"","calls":[${call}]},{"role":"tool","content":"Busy.","callId":"c1"}]`;
const RECORD = `{"id":"r","query":"Try again.","history":${history},"tools":${JSON.stringify(tools)},"expected":[${call}]}\n`;

const BODIES = {
  openai: `{"choices":[{"finish_reason":"tool_calls","message":{"tool_calls":[{"function":{"name":"remove","arguments":${ARGUMENTS}}}]}}]}`,
  anthropic: `{"stop_reason":"tool_use","content":[{"type":"tool_use","id":"t","name":"remove","input":${ARGUMENTS}}]}`,
  gemini: `{"candidates":[{"finishReason":"STOP","content":{"parts":[{"functionCall":{"name":"remove","args":${ARGUMENTS}}}]}}]}`,
};

function studyOf(server: { url: string }, provider: string, judges: object[] = [{ model: "rules:schema" }]) {
  const generators = [modelAt(server, provider, { name: "agent", mode: "native" })];
  const study = studyFolder({ generators, judges, reference: "graph" }, { files: { "records.jsonl": RECORD } });
  const expectCorrect = () => {
    expect(readLines(join(study.out, "plans.jsonl"))[0].calls[0].arguments).toEqual({ id: ID, label: ID });
    expect(study.verdicts()).toMatchObject([{ reference: 1, score: 1 }]);
  };
  return { ...study, expectCorrect };
}

describe("an integer above 2^53", () => {
  it.each(PROVIDER_NAMES)("keeps its digits from %s, and goes back to it as a number", async (provider) => {
    const server = await providerServer(({ protocol }) => ({ status: 200, body: BODIES[protocol] }));
    const study = studyOf(server, provider);
    await study.run({ env });
    study.expectCorrect();
    expect(server.requests[0].text.replaceAll("\\", "")).toContain(ARGUMENTS);
  });

  it.each(["openai", "azure", "anthropic", "gemini"])("does so in a batch at %s", async (provider) => {
    const server = await batchServer(({ protocol }) => ({ status: 200, body: BODIES[protocol].replace(ID, '"ID"') }), {
      rewrite: (results) => results.replace('"ID"', ID),
    });
    const study = studyOf(server, provider);
    await study.run({ env, batch: true, poll: 0.01 });
    study.expectCorrect();
    expect(server.jobs[0].text.replaceAll("\\", "")).toContain(ARGUMENTS);
  });

  it("does so in exported requests and imported replies", async () => {
    const study = studyOf({ url: "http://127.0.0.1:1" }, "compatible");
    const [requests, replies] = ["requests.jsonl", "replies.jsonl"].map((name) => join(study.folder, name));
    await study.run({ exportRequests: requests });
    expect(readFileSync(requests, "utf8").replaceAll("\\", "")).toContain(ARGUMENTS);
    const [{ custom_id }] = readLines(requests);
    writeFileSync(replies, `{"custom_id":"${custom_id}","response":{"status_code":200,"body":${BODIES.openai}}}\n`);
    await study.run({ importReplies: [replies] });
    study.expectCorrect();
  });

  it("is shown to a model that judges as a number with all its digits", async () => {
    const server = await providerServer(({ protocol }) =>
      protocol === "anthropic" ? { status: 200, body: BODIES.anthropic } : PASS,
    );
    await studyOf(server, "anthropic", [modelAt(server, "openai")]).run({ env });
    expect(server.requests[1].prompt).toContain(`Plan: [\n{"id":"s1","name":"remove","arguments":${ARGUMENTS}}`);
  });

  it.each([
    [{ type: "integer" }, ID, true],
    [{ type: "integer", minimum: 0 }, `-${ID}`, false],
    [{ type: "integer" }, "12", false],
    [{ type: "boolean" }, ID, false],
    [{ anyOf: [{ type: "number" }, { type: "null" }] }, ID, true],
    [{ type: "array", items: { $ref: "#/$defs/pair" } }, [{ id: ID, label: ID }], true],
  ])("under the schema %j, as %j, fits: %s", (schema, value, fits) => {
    const own = [{ name: "f", parameters: { properties: { value: schema }, $defs: { pair: parameters } } }];
    expect(schemaProblems([{ name: "f", arguments: { value } }], own).length === 0).toBe(fits);
    expect(callProblem("f", { value }, own) === undefined).toBe(fits);
  });
});
