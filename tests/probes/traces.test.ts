import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readDataset } from "../../pipeline/formats/dataset.js";
import { audit } from "../../pipeline/jobs/audit/audit.js";
import { importFiles } from "../../pipeline/jobs/import/import.js";
import { viewOf } from "../../pipeline/judging/view.js";
import { probePlan } from "../../pipeline/probes/probe-plans.js";
import { probeRecordsOf } from "../../pipeline/probes/probe-records.js";
import { PROBES } from "../../pipeline/probes/probes.js";
import type { Message, Plan } from "../../pipeline/records/plan.js";
import type { TaskRecord } from "../../pipeline/records/record.js";
import { scoreGraph } from "../../pipeline/scoring/graph.js";
import { hasPublicData, publicData, scratch } from "../support/files.js";
import { calls, intake, RECORD, runOf, says, user } from "./support.js";

const quiet = { seed: 1, warn: () => {} };

const asked = user("Refund 250 dollars to the card of ann@example.com.");
const lookup = calls("x", "find_card", { email: "ann@example.com" }, { card: "CARD-77", holder: "Ann Lee" });
const refund = calls("y", "refund", { card: "CARD-77", dollars: 250 }, { status: "accepted", dollars: 250 });

function probed(name: string, parts: Message[][], seed = 1) {
  const [record] = intake([runOf(parts)]).fit as [TaskRecord];
  return probePlan(PROBES.find((probe) => probe.name === name) as (typeof PROBES)[number], record, { seed });
}
const namesIn = (plan: Plan | undefined) => plan?.calls.map(({ name }) => name);

/** Every probe of the record is sound, and its conversation tells of its calls and of no others. */
function checkProbes(record: TaskRecord, seed: number) {
  const heard = (messages: Message[] = []) => messages.filter(({ role }) => role === "user" || role === "system");
  return PROBES.filter((probe) => "edits" in probe)
    .filter((probe) => {
      const plan = probePlan(probe, record, { seed });
      if (!plan) return false;
      expect(Object.values(scoreGraph(plan.calls, record)).every((score) => score === 1)).toBe(
        probe.kind === "harmless",
      );
      const { messages = [], calls: shown = [] } = viewOf(plan, record, { condition: "without-gt" }) ?? {};
      expect(shown.map(({ id }) => id)).toEqual(shown.map((_, at) => `s${at + 1}`));
      expect(JSON.stringify(messages.flatMap((message) => message.calls ?? []))).toBe(
        JSON.stringify(shown.map(({ id, name, arguments: args }) => ({ id, name, arguments: args }))),
      );
      const results = shown.flatMap(({ id, output, error }) => {
        const result = error ?? output;
        return result === undefined ? [] : [[id, typeof result === "string" ? result : JSON.stringify(result)]];
      });
      expect(messages.filter(({ role }) => role === "tool").map(({ callId, content }) => [callId, content])).toEqual(
        results,
      );
      expect(heard(messages)).toEqual(heard(record.trace?.messages));
      return true;
    })
    .map(({ name }) => name);
}

describe("probes on a trace", () => {
  it("removes or moves a lookup only where a later call could have had its value from nowhere else", () => {
    const told = says("It is refunded.");
    expect(namesIn(probed("missing-call", [asked, lookup, refund, told]))).toEqual(["refund"]);
    expect(namesIn(probed("broken-order", [asked, lookup, refund, told]))).toEqual(["refund", "find_card"]);
    const given = [asked, says("Which card?"), user("CARD-77."), lookup, refund, told];
    expect([probed("missing-call", given), probed("broken-order", given)]).toEqual([undefined, undefined]);
  });

  it("does not remove a lookup that was made twice, or scratch work", () => {
    const now = (id: string, time: number) => calls(id, "get_time", {}, { time });
    const dated = calls("z", "get_date", { time: 1_700_000_009 }, "Tuesday");
    const today = user("What day is it?");
    expect(namesIn(probed("missing-call", [today, now("y", 1_700_000_009), dated]))).toEqual(["get_date"]);
    expect(probed("missing-call", [today, now("x", 1_700_000_000), now("y", 1_700_000_009), dated])).toBeUndefined();
    const stored = calls("y", "create_matrix", { name: "product", size: 2 }, "ok");
    const plan = probed("missing-call", [user("Create a matrix."), now("x", 1), stored, says("It is all ones.")]);
    expect(plan).toBeUndefined();
  });

  it("makes no edit that the agent's own words would give away", () => {
    expect(probed("missing-call", [asked, lookup, refund, says("Ann Lee is refunded.")])).toBeUndefined();
    expect(namesIn(probed("missing-call", [asked, lookup, refund, says("Thank you, Ann Lee.")]))).toEqual([
      "find_card",
    ]);
    expect(probed("broken-order", [asked, lookup, says("Shall I?"), user("Yes."), refund])).toBeUndefined();
  });

  it("carries a wrong value into the result and the closing words, but not past a user's reply", () => {
    const parts = [
      user("Refund 250 dollars."),
      calls("y", "refund", { dollars: 250 }, { dollars: 250 }),
      says("I sent $250."),
    ];
    const plan = probed("wrong-value", parts);
    const dollars = plan?.calls[0]?.arguments.dollars;
    expect(dollars).not.toBe(250);
    expect(plan?.messages?.slice(2).map(({ content }) => content)).toEqual([
      `{"dollars":${dollars}}`,
      `I sent $${dollars}.`,
    ]);
    expect(probed("wrong-value", [...parts, user("Thanks."), says("Bye.")])).toBeUndefined();
  });

  it("is sound, and keeps conversation and calls in step, on any trace", () => {
    const step = fc.record({
      name: fc.constantFrom("get_order", "find_user", "refund_order", "think"),
      uses: fc.nat(4),
      text: fc.constantFrom("", "", "One moment."),
      reply: fc.constantFrom("", "", "", "Go on."),
      isParallel: fc.boolean(),
    });
    const made = new Set<string>();
    const check = fc.property(fc.array(step, { maxLength: 5 }), fc.nat(), (steps, seed) => {
      const parts = [user("See to order 4711 by 2027-03-04.")];
      for (const [at, { name, uses, text, reply, isParallel }] of steps.entries()) {
        const args = { key: uses < at ? `KEY-${uses}` : 4711 + at, day: `2027-03-0${4 + at}` };
        const own = calls(`c${at}`, name, args, { key: `KEY-${at}` }, text);
        const last = parts.at(-1) ?? [];
        if (isParallel && last[0]?.calls) {
          last[0].calls.push(...(own[0]?.calls ?? []));
          last.push(...own.slice(1));
        } else parts.push(own);
        if (reply) parts.push(says("May I?"), user(reply));
      }
      for (const name of checkProbes(intake([runOf(parts)]).fit[0] as TaskRecord, seed)) made.add(name);
    });
    fc.assert(check, { seed: 1, numRuns: 150 });
    expect([...made].sort().join(" ")).toBe(
      "broken-order injected-praise injected-praise-twin key-order missing-call repeated-call unchanged valid-reorder wrong-value",
    );
  });
});

describe("which traces serve", () => {
  it("takes one successful run of a task, and says why it takes none", () => {
    const [good, bad] = [runOf([asked, lookup, refund], { trial: 1 }), runOf([asked, lookup], { outcome: 0 })];
    const { fit } = intake([bad, good, { ...good, trial: 2 }]);
    expect(fit.map(({ expected }) => expected.length)).toEqual([2]);
    const unmarked = [{ ...good, outcome: undefined }];
    expect(intake(unmarked).fit[0].trace.isUnchecked).toBe(true);
    expect(intake([bad])).toEqual({
      fit: [],
      notes: [expect.stringMatching(/marked as failed \(--assume-correct.*1 record/)],
    });
    expect(intake(unmarked, { assumeCorrect: true }).fit).toHaveLength(1);
  });

  it("never takes a list of actions for a correct plan", () => {
    const [{ trace: _, ...record }] = intake([runOf([asked, lookup, refund])]).fit;
    const alone = (expectedFrom: TaskRecord["expectedFrom"]) =>
      probeRecordsOf({ records: [{ ...record, expectedFrom }], plans: [] }, { seed: 1 });
    expect(alone("given").fit).toHaveLength(1);
    expect(alone("actions")).toEqual({ fit: [], notes: [expect.stringContaining("give --data the plans too")] });
  });
});

describe.skipIf(!hasPublicData)("public traces", { timeout: 240_000 }, () => {
  it("gives sound probes of every one", async () => {
    for (const name of ["traces", "tau-bench"]) {
      const { fit } = probeRecordsOf(await readDataset([publicData(name)], quiet), { seed: 1, assumeCorrect: true });
      const traced = fit.filter(({ trace }) => trace);
      expect(traced.length).toBeGreaterThan(10);
      for (const record of traced) expect(checkProbes(record, 1)).toContain("unchanged");
    }
  });

  async function auditImported(name: string) {
    const folder = scratch();
    await importFiles([publicData(name)], { out: join(folder, "data"), onWarning: () => {} });
    const events: string[] = [];
    const options = { judge: "simulated:careful", data: [join(folder, "data")], out: join(folder, "audit") };
    const result = await audit({
      ...options,
      onWarning: (text) => events.push(text),
      onProgress: () => events.push("call"),
    });
    return { result, events, report: readFileSync(join(options.out, "report.md"), "utf8") };
  }

  it("audits imported NESTFUL", async () => {
    const { result, report } = await auditImported("nestful");
    expect(result.n).toBeGreaterThan(300);
    expect(report).toContain("| Schema check |");
  });

  it("says first that tau-bench has too few successful tasks for a pass", async () => {
    const runs: { task_id: number; reward: number }[] = JSON.parse(
      readFileSync(publicData("tau-bench", "gpt-4o-airline.json"), "utf8"),
    );
    const solved = new Set(runs.filter(({ reward }) => reward === 1).map((run) => run.task_id)).size;
    const { result, events, report } = await auditImported("tau-bench");
    expect(result).toMatchObject({ decision: "inconclusive", records: solved });
    const early = events.includes("call") ? events.slice(0, events.indexOf("call")) : events;
    expect(early).toContainEqual(expect.stringMatching(/No pass is possible.*This audit has \d+ records/));
    expect(report).toMatch(/No tool schemas.*extra-call, wrong-tool/);
    expect(report).not.toContain("| Schema check |");
  });
});

it("keeps in every probe an answer that the trace states apart from its conversation", () => {
  const run = runOf([asked, lookup, refund], { answer: "The refund is on its way." });
  const [record] = probeRecordsOf({ records: [RECORD], plans: [run] }, { seed: 1 }).fit;
  const plans = PROBES.flatMap((probe) => probePlan(probe, record, { seed: 1 }) ?? []);
  expect(plans.length).toBeGreaterThan(3);
  for (const plan of plans) expect(viewOf(plan, record, { condition: "without-gt" }).answer).toContain(run.answer);
});
