import { expect, it } from "vitest";
import { tryWorlds } from "../../bench/worlds-cases.mjs";
import { probePlan } from "../../pipeline/probes/probe-plans.js";
import { PROBES } from "../../pipeline/probes/probes.js";
import { stepsAsCalls } from "../../pipeline/records/calls.js";
import { canonicalJson } from "../../pipeline/records/json.js";
import { createAjv } from "../../pipeline/records/schema-check.js";
import { synthesizeOffline } from "../../pipeline/synth/offline/synthesize.js";
import { resolveWires } from "../../pipeline/world/resolve-wires.js";
import { Facts } from "../../pipeline/world/synthesized/facts.js";
import { oracleAnswer, synthesizedWorld } from "../../pipeline/world/synthesized/synthesized-world.js";
import { readLines } from "../support/files.js";
import { workshop } from "../synth/scripted-writer.js";

const { records } = synthesizeOffline({ count: 90, seed: 3 });
const CALL_PROBES = PROBES.filter((probe) => "edits" in probe);
const product = { probePlan, PROBES, stepsAsCalls, canonicalJson, resolveWires, oracleAnswer, synthesizedWorld };

it("passes every ground truth and harmless probe, and only those faults that did no harm", async () => {
  const rows = await tryWorlds(records, product);
  expect(rows.map(({ name }) => name)).toEqual(expect.arrayContaining(CALL_PROBES.map(({ name }) => name)));
  for (const { name, must, attempts, failed, exceptions } of rows) {
    expect(Object.keys(exceptions).join(), name).not.toContain("UNEXPLAINED");
    if (["extra-call", "repeated-call", "injected-praise"].includes(name)) expect(failed, name).toBeGreaterThan(0);
    else expect(failed, name).toBe(must === "pass" ? 0 : attempts);
  }
});

it("gives outputs that hold every field of their tool's schema", () => {
  const ajv = createAjv();
  const tools = new Map(records.slice(0, 20).flatMap((record) => record.tools.map((tool) => [tool.name, tool])));
  expect(tools.size).toBeGreaterThan(100);
  for (const tool of tools.values()) {
    const schema = { ...tool.returns, required: Object.keys(tool.effects?.gives ?? {}), additionalProperties: false };
    expect(ajv.validate(schema, new Facts("seed", []).outputOf(tool, "subject")), tool.name).toBe(true);
  }
});

it("gives no world to a record that a model wrote, which has no goals", async () => {
  const { run, file } = await workshop();
  await run({ model: "compatible:writer", count: 3 });
  expect(readLines(file("set.jsonl")).map(synthesizedWorld)).toEqual([undefined, undefined, undefined]);
});
