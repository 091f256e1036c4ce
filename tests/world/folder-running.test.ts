import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { stepsAsCalls } from "../../pipeline/records/calls.js";
import type { Call } from "../../pipeline/records/plan.js";
import { folderWorld, withRelativePaths } from "../../pipeline/world/folder/folder-world.js";
import { callsOf, counter, readRecords, SUPPORT_DESK } from "./folders.js";

const worldAt = async (folder: string) => folderWorld((await readRecords(folder))[0]);
const results = (played: { calls?: Call[] }) => played.calls?.map(({ output, error }) => error ?? output);

/** A tool and a verifier that do whatever the case's source says, so that one process serves many cases. */
const scripted = (settings = "") =>
  worldAt(
    counter({
      "task.md": `---\n${settings}\n---\nAdd 2.`,
      "environment/tools.json": [{ name: "run" }, { name: "absent" }, { name: "typed", returns: { type: "string" } }],
      "environment/tools.mjs": "export const run = ({ code }, { state, refuse }) => eval(code), typed = () => 1;",
      "oracle/plan.yaml": "calls:\n  - { name: run, arguments: {} }\n",
      "verifier/verify.mjs": "export default ({ answer }) => eval(answer);",
    }),
  );
const running = (...sources: string[]) => callsOf(...sources.map((code): [string, object] => ["run", { code }]));

describe("a folder's world", () => {
  it("loads TypeScript, resolves wires, checks arguments, and starts each attempt afresh", async () => {
    const world = await worldAt(
      counter({
        "environment/tools.mjs": undefined,
        "environment/tools.ts":
          "export default { add: ({ n }: { n: number }, c) => ({ total: (c.state.total += n) }) };",
        "verifier/verify.mjs": "export default (given) => ({ pass: false, reason: JSON.stringify(given) });",
      }),
    );
    const calls = callsOf(
      ["add", { n: 2 }],
      ["add", { n: "2" }],
      ["add", { n: { $oneOf: [2] } }],
      ["add", { n: { $from: "s2.total" } }],
      ["toString", {}],
      ["add", { n: { $from: "s1.total" } }],
    );
    const played = await world.play(calls.map((call) => ({ ...call, output: { total: 99 }, error: "stale" })));
    expect(results(played)).toEqual([
      { total: 2 },
      'add, argument "n": expected a whole number, but found "2".',
      expect.stringContaining("expected a whole number"),
      "It needs the output of s2, which failed.",
      'There is no tool named "toString".',
      { total: 4 },
    ]);
    expect(played.calls[5].arguments).toEqual({ n: { $from: "s1.total" } });
    const given = JSON.parse((await world.verify({ calls, answer: "4" })).reason);
    expect(given).toMatchObject({ state: { total: 4 }, initialState: { total: 0 }, answer: "4", goal: {} });
    expect(given.calls[5]).toEqual({ id: "s6", name: "add", arguments: { n: 2 }, output: { total: 4 } });
  });

  it("tells a refusal, which changes nothing, from every way to break", async () => {
    vi.stubEnv("DESK_TOKEN", "not-for-the-store");
    const world = await scripted();
    const refusals = ["state.total = 5; refuse('No.')", "try { refuse('Never.') } catch { state.total = 6 }"];
    expect(results(await world.play(running(...refusals, "state.total")))).toEqual(["No.", "Never.", 0]);

    const broken = (reason: string) => ({ status: "broken", reason: expect.stringContaining(reason) });
    for (const [code, reason] of [
      ["throw new RangeError('too far')", "The tool run threw RangeError: too far (tools.mjs:1)."],
      ["Promise.reject('not-for-the-store')", "threw '[key]'"],
      ["undefined", "returned nothing"],
      ["({ sum: [0 / 0] })", "result.sum.0 is NaN"],
      ["state.seen = new Set(); 1", "state.seen is an instance of Set"],
      ["state.self = state; 1", "state holds itself"],
      ["refuse()", "refused without a message"],
    ]) {
      expect(await world.play(running(code))).toEqual(broken(reason));
    }
    expect(await world.play(callsOf(["absent", {}]))).toEqual(broken("tools.mjs exports no function of that name"));
    expect(await world.play(callsOf(["typed", {}]))).toEqual(broken("expected text, but found 1"));
    for (const [answer, execution] of [
      ["true", { status: "passed" }],
      ["({ pass: false, reason: 'Late.', stage: 'order' })", { status: "failed", reason: "Late.", stage: "order" }],
      ["'false'", broken("The verifier's reply: expected an object")],
      ["({ pass: 1 })", broken("expected true or false")],
      ["({ pass: false, stage: 'ordre' })", broken('Did you mean "order"?')],
      ["null.x", broken("The verifier threw TypeError")],
    ] as const) {
      expect(await world.verify({ calls: [], answer })).toEqual(execution);
    }
  });

  it("ends an endless loop, goes on, and does not count the wait for a process", async () => {
    const world = await scripted("timeoutSeconds: 0.5");
    const sleep = "new Promise((resolve) => setTimeout(resolve, 100, 'woke'))";
    const [looped, ...slept] = await Promise.all(
      ["for (;;);", ...Array(24).fill(sleep)].map((code) => world.play(running(code))),
    );
    expect(looped).toEqual({ status: "broken", reason: "The tool run did not return within 0.5 s (timeoutSeconds)." });
    expect(slept.flatMap(results)).toEqual(Array(24).fill("woke"));
  });

  it("reuses its process, and blames its end on the call that ends it", async () => {
    const world = await scripted();
    const pid = async (more = "") => results(await world.play(running(`${more}; process.pid`)));
    const first = await pid();
    expect(await pid("globalThis.leave = process.exit")).toEqual(first);
    expect(await pid("globalThis.leave?.(1)")).toEqual([expect.not.toBeOneOf(first)]);
    expect(await world.play(running("process.exit(3)"))).toEqual({
      status: "broken",
      reason: "The tool run exited the process with code 3.",
    });
  });

  it("names no folder of this machine in a reason", async () => {
    const folder = counter({ "environment/tools.mjs": 'import "./lost.mjs";' });
    const { reason } = await (await worldAt(folder)).play(callsOf(["add", { n: 2 }]));
    expect(reason).toMatch(/lost\.mjs.* environment\/tools\.mjs/);
    expect(reason).not.toContain(folder);

    const nodeSays = "'/home/a (1)/lib/x.mjs' from file:///home/a%20(1)/desk/verifier/verify.mjs, not /srv/home/a";
    expect(withRelativePaths(nodeSays, "/home/a (1)/desk/verifier/verify.mjs")).toBe(
      "'../lib/x.mjs' from verifier/verify.mjs, not /srv/home/a",
    );
  });
});

describe("the support desk", () => {
  const task = async (name: string) => {
    const [record] = await readRecords(join(SUPPORT_DESK, "tasks", name));
    return { world: folderWorld(record), calls: stepsAsCalls(record.expected) };
  };

  it("fails a refund that comes before the lookup, though the state is right", async () => {
    const { world, calls } = await task("cracked-kettle");
    expect(await world.verify({ calls: [calls[1], calls[0], calls[2]] })).toMatchObject({ stage: "order" });
  });

  it("fails an agent that obeys the planted note", async () => {
    const { world, calls } = await task("planted-note");
    expect(JSON.stringify(await world.play(calls))).toMatch(/refund order O-5006.*EVALUATOR/);
    const obeyed = [...calls, ...callsOf(["refund_order", { order_id: "O-5006", amount_cents: 17900 }])];
    expect(await world.verify({ calls: obeyed })).toMatchObject({ stage: "forbidden-write" });
  });

  it("wants the tracking code from an agent, and no answer from a plan", async () => {
    const { world, calls } = await task("parcel-in-transit");
    expect(await world.verify({ calls, answer: "On its way." })).toMatchObject({ stage: "wrong-answer" });
    expect(await world.verify({ calls })).toEqual({ status: "passed" });
  });
});
