import { describe, expect, it } from "vitest";
import type { Call } from "../../pipeline/records/plan.js";
import { failureStageOf } from "../../pipeline/scoring/failure-stage.js";
import { synthesizeOffline } from "../../pipeline/synth/offline/synthesize.js";
import { worldOf } from "../../pipeline/world/world-of.js";
import { planOf } from "../probes/support.js";
import { call, from, record, step } from "./builders.js";
import { asLive, play } from "./live-agent.js";

describe("on probes that fail in their worlds", () => {
  const { records } = synthesizeOffline({ count: 60, seed: 3 });

  /** A call that is left out shows as the next one coming too early. If none needed it, the plan just stops short. */
  function whenMissing(calls: Call[], { expected }): string {
    const count = (list: { name: string }[], name: string) => list.filter((each) => each.name === name).length;
    const gone = expected.filter(({ name }) => count(calls, name) < count(expected, name));
    const needed = gone.map(({ id }) => expected.some(({ dependsOn }) => dependsOn.includes(id)));
    return needed.every(Boolean) ? "order" : needed.some(Boolean) ? expect.any(String) : "stopped-early";
  }

  it.each([
    ["wrong-tool", () => "wrong-tool"],
    ["missing-argument", () => "bad-argument"],
    ["unknown-argument", () => "bad-argument"],
    ["wrong-value", () => "bad-argument"],
    ["wrong-wiring", () => "bad-argument"],
    ["broken-order", () => "order"],
    ["extra-call", () => "forbidden-write"],
    ["repeated-call", () => "forbidden-write"],
    ["missing-call", whenMissing],
  ])("names the stage of %s, from wires or from copied values", async (probe, stageOf) => {
    let failed = 0;
    for (const task of records) {
      const calls = planOf(probe, task)?.calls;
      const verified = calls && (await worldOf(task).verify({ calls }));
      if (verified?.status !== "failed") continue;
      failed++;
      const played = await play(calls, task);
      const live = asLive(played).map((each, turn) => ({ ...each, turn }));
      const stage = stageOf(calls, task);
      expect([failureStageOf(played, task), failureStageOf(live, task)], task.id).toEqual([stage, stage]);
      if (verified.stage) expect(verified.stage, `the verifier of ${task.id}`).toEqual(stage);
    }
    expect(failed).toBeGreaterThan(10);
  });
});

describe("on an agent that meets errors", () => {
  const task = record([
    step("get", { order: 7 }),
    step("refund", { payment: from("get.payment") }, { dependsOn: ["get"] }),
    step("notify", { text: "done" }, { dependsOn: ["refund"] }),
  ]);
  const ok = (id: string, args = {}) => call(id, args, { output: { payment: "P1" } });
  const bad = (id: string, args = {}) => call(id, args, { error: "No." });
  const [get, refund, notify] = [
    ok("get", { order: 7 }),
    ok("refund", { payment: "P1" }),
    ok("notify", { text: "done" }),
  ];

  it.each([
    ["a bad argument that it mends", [bad("get", { order: "7" }), get, refund], "stopped-early"],
    ["an unknown tool that it drops", [bad("fetch"), get, ok("refund", { payment: "P2" })], "bad-argument"],
    ["an early call that it makes again", [bad("refund", { payment: "?" }), get, refund], "stopped-early"],
    ["an early call that it never makes again", [bad("refund", { payment: "?" }), get], "order"],
    ["an early call, and then a bad one", [bad("refund"), get, bad("refund", { payment: "P2" })], "bad-argument"],
    ["a wrong lookup that it does over", [ok("get", { order: 8 }), get, refund], "stopped-early"],
    ["a look around before the work", [ok("search"), get, refund], "stopped-early"],
    ["another tool where a step was due", [get, ok("cancel"), notify], "wrong-tool"],
    ["a write with no lookup before it", [refund, notify], "order"],
    ["a write in the turn of its lookup", [{ ...get, turn: 0 }, { ...refund, turn: 0 }, notify], "order"],
    ["a right call that fails, and is given up", [get, bad("refund", { payment: "P1" })], "stopped-early"],
    ["a stray write, before it stops", [ok("delete"), get, refund], "forbidden-write"],
    ["a stray write that fails", [get, refund, notify, bad("delete")], "wrong-answer"],
    ["a lookup made over and over", [get, get, get], "stopped-early"],
    ["no call", [], "stopped-early"],
    ["every error mended", [bad("get"), get, bad("refund"), refund, notify], "wrong-answer"],
  ])("after %s", (_, calls, stage) => {
    expect(failureStageOf(calls, task)).toBe(stage);
  });

  it("tells a mended error from an open one where a tool is needed twice", () => {
    const loop = record([step("get1", { order: 1 }), step("get2", { order: 2 })]);
    expect(failureStageOf([bad("get"), ok("get", { order: 1 })], loop)).toBe("stopped-early");
    expect(failureStageOf([bad("get"), ok("get", { order: 2 })], loop)).toBe("bad-argument");
  });

  it("does not blame an optional step that failed and was done without", () => {
    const enriched = record([
      step("get", { order: 7 }, { optional: true }),
      step("refund", { note: from("get.payment") }, { dependsOn: ["get"] }),
      step("notify"),
    ]);
    expect(failureStageOf([bad("get"), ok("refund")], enriched)).toBe("stopped-early");
  });

  it("blames an order that is only listed when the world refuses the call", () => {
    const listed = record([step("get"), step("refund")], { dependencies: "listed" });
    expect(failureStageOf([ok("refund"), ok("get")], listed)).toBe("wrong-answer");
    expect(failureStageOf([bad("refund"), ok("get")], listed)).toBe("order");
  });

  it("holds it to the correct plan that it followed furthest", () => {
    const alternatives = [[step("search"), step("refund", { payment: "P1" }, { dependsOn: ["search"] })]];
    expect(failureStageOf([ok("search"), bad("refund")], { ...task, alternatives })).toBe("bad-argument");
  });
});
