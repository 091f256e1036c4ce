import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { loadStudy } from "../../pipeline/jobs/grid/load-study.js";
import { kindOf } from "../../pipeline/jobs/grid/paper/departures.js";
import { type Digests, originOf, type Provenance, provenanceOf } from "../../pipeline/jobs/grid/paper/provenance.js";
import type { RealRun } from "../../pipeline/jobs/grid/paper/real-run.js";
import { runStudy } from "../../pipeline/jobs/grid/run-study.js";
import { loadRubric } from "../../pipeline/judging/rubric/load-rubric.js";
import type { Condition } from "../../pipeline/records/verdict.js";
import { topologySequence } from "../../pipeline/synth/distributions.js";
import { jsonLines, scratch } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";

const KEYS = ["tool_selection", "parameter_structure", "sequence", "query_coverage"].map((name) => `${name}_accuracy`);

describe("knowing the authors' prompts", () => {
  const words = `Give ${KEYS.join(", ")}.`;
  const digest = (text: string) =>
    createHash("sha256")
      .update(text.replace(/[^a-z]/gi, ""))
      .digest("hex")
      .slice(0, 16);
  const known: Digests = [["freeform", { withGt: "", withoutGt: digest(`${words} query calls`) }]];
  const conditions: Condition[] = ["without-gt"];
  const origin = (text: string, digests?: Digests) =>
    originOf(loadRubric("mine.txt", { folder: scratch({ "mine.txt": text }), conditions }), conditions, digests);
  const prompt = `${words}\n{user_message}\n{generated_tool_calls}`;

  it("goes by their words, whatever the spacing and the file's name", () => {
    expect(origin(`  ${prompt.replaceAll("\n", "\r\n\r\n  ")}`, known)).toEqual({
      name: "mine",
      form: "freeform",
      authors: true,
    });
  });

  it("is not misled by their placeholders, a changed word or an added system message", () => {
    const origins = [
      origin(prompt),
      origin(`Kindly ${prompt}`, known),
      origin(`---\nsystem: Be harsh.\n---\n${prompt}`, known),
    ];
    expect(origins.map(({ authors }) => authors)).toEqual([false, false, false]);
  });
});

describe("knowing the released records", () => {
  const rows = [...topologySequence(3808)].map((topology, id) => ({
    id: `r${id}`,
    dag_type: topology.replace("-", "_"),
    user_message: "a",
    query_medium: "b",
    query_hard: "c",
    available_tools: [{ name: "f", parameters: { type: "dict", properties: {} } }],
    expected_tool_calls: [{ name: "f", arguments: {} }],
  }));
  const load = (given: object[]) =>
    loadStudy(
      { records: join(scratch({ "r.jsonl": jsonLines(given) }), "r.jsonl"), generators: ["simulated:perfect"] },
      { env: {}, warn: () => {} },
    );

  it("takes the released layout with the published count of every topology, and nothing less", async () => {
    const loaded = await load(rows);
    const declared = loaded.records.map((record) => ({ ...record, dependencies: "declared" as const }));
    const retyped = loaded.records.map((record) => ({ ...record, topology: "linear" as const }));
    const origins = [loaded.records, loaded.records.slice(1), declared, retyped].map(
      (records) => provenanceOf({ ...loaded, records }).records,
    );
    expect(origins).toEqual(["released", "other", "other", "other"]);
  });
});

describe("what a run is called", () => {
  const called = (changes: Partial<Provenance>, model: string | null = "gpt-5.4") => {
    const rubrics = [{ name: "r", form: "structured", authors: true }];
    return kindOf({
      provenance: { verdicts: "run", records: "released", reference: "positional", rubrics, ...changes },
      context: { summary: { judges: [{ judge: "j", rubric: "r" }] } },
      generators: [{ name: "g", model: "qwen3-32b" }],
      judges: [{ name: "j", model }],
    } as unknown as RealRun);
  };

  it("is a reproduction only with the released records, the authors' prompts, their reference and their models", () => {
    expect(called({})).toBe("reproduction");
    expect([
      called({ records: "synthesized" }),
      called({ rubrics: [{ name: "r", form: "structured", authors: false }] }),
      called({ reference: "graph" }),
      called({}, null),
    ]).toEqual(Array(4).fill("replication"));
  });

  it("reaches the summary and the report, with the differences", async () => {
    const verdict = JSON.stringify(Object.fromEntries(KEYS.map((key) => [key, { accuracy: 1, justification: "" }])));
    const server = await providerServer(({ body }) =>
      body.model === "Qwen/Qwen3-32B" ? '[{"name":"f","arguments":{}}]' : verdict,
    );
    const out = scratch();
    const study = {
      records: { synth: { count: 3 } },
      generators: [{ name: "agent", model: "compatible:Qwen/Qwen3-32B", temperature: 0 }, "simulated:careful"],
      judges: [{ name: "warm", model: "compatible:Qwen/QwQ-32B", temperature: 0.7 }, "rules:schema"],
    };
    const { summary } = await runStudy(study, { out, baseUrl: `${server.url}/v1`, onWarning: () => {} });
    expect(summary.provenance).toMatchObject({
      records: "synthesized",
      generators: [{ name: "agent", model: "qwen3-32b" }],
      judges: [{ name: "warm", model: "qwq-32b" }],
      rubrics: [{ name: "structured", form: "structured", authors: false }],
    });
    const report = readFileSync(join(out, "report.md"), "utf8");
    for (const words of [
      /This is a replication/,
      /records are synthesized/,
      /another temperature.*: warm/,
      /on 3 records, and/,
      /Over 6 cells/,
    ]) {
      expect(report).toMatch(words);
    }
  });
});
