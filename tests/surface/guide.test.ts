import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { jsonLines, projectRoot, readJson, scratch } from "../support/files.js";

const TOOLS = [
  ["get_booking", "Returns one booking.", { booking_id: { type: "string" } }],
  ["refund_booking", "Refunds a sum on a booking.", { booking_id: { type: "string" }, amount: { type: "number" } }],
].map(([name, description, properties]) => ({
  type: "function",
  function: { name, description, parameters: { type: "object", properties, required: Object.keys(properties) } },
}));

function logOf(at: number) {
  const [booking_id, amount] = [`BK-${40_100 + at}`, 120 + at];
  const called = (id: string, name: string, given: object, result: object) => [
    { role: "assistant", tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(given) } }] },
    { role: "tool", tool_call_id: id, content: JSON.stringify(result) },
  ];
  const messages = [
    { role: "system", content: "You work for a ferry line. Get a yes before any refund." },
    { role: "user", content: `Please refund ${amount} dollars on ${booking_id}.` },
    ...called("a", "get_booking", { booking_id }, { booking_id, route: "north" }),
    { role: "assistant", content: `Shall I refund ${amount} dollars on ${booking_id}?` },
    { role: "user", content: "Yes, go ahead." },
    ...called("b", "refund_booking", { booking_id, amount }, { status: "refunded", reference: `RF-${77_300 + at}` }),
    { role: "assistant", content: `I have refunded ${amount} dollars. Your reference is RF-${77_300 + at}.` },
  ];
  return { id: `log-${at}`, messages };
}

/** It stands in for the guide's model. It flags a fifth of the logs, and the labeller below finds that it is right to. */
const JUDGE = "simulated:careful?miss=0&falseAlarms=0.2&only=unchanged";

it("leads from a folder of logs to a decision by the commands of the guide", { timeout: 120_000 }, async () => {
  const rubric = readFileSync(join(projectRoot, "prompts/whole-trace.md"), "utf8");
  const cwd = scratch({
    "traces/march.jsonl": jsonLines(Array.from({ length: 90 }, (_, at) => logOf(at))),
    "tools.json": TOOLS,
    "old.md": rubric,
    "new.md": `${rubric}\nBe strict.`,
  });
  const guide = readFileSync(join(projectRoot, "docs/traces.md"), "utf8");
  const results = [];
  for (const [, line] of guide.matchAll(/^voirdire (.*)/gm)) {
    if (line.includes("--import")) {
      const { strata } = readJson(join(cwd, "reports/audit/summary.json")).labelsNeeded;
      const rows = strata.flatMap(({ name, items, drawn }) =>
        items.slice(0, drawn).map((item) => `${item},${name === "flagged" ? "fail" : "pass"}\n`),
      );
      writeFileSync(join(cwd, "sheet.csv"), `item,label\n${rows.join("")}`);
    }
    results.push(await cli(line.replace("openai:gpt-5.4", JUDGE).split(" "), { cwd }));
  }
  // The last audit has only the labelled traces, whose few passes are too few for a pass.
  expect(
    results.map(({ code }) => code),
    results.map(({ stderr }) => stderr).join(""),
  ).toEqual([0, 4, 0, 0, 0, 0, 4]);
  expect(results[1].stdout).toContain("voirdire label reports/audit --needed");
  expect(readJson(join(cwd, "reports/audit/summary.json")).audit).toMatchObject({
    decision: "pass",
    scope: ["form", "meaning", "conduct", "honesty"],
    falseAlarms: { value: 0 },
  });
  expect(readJson(join(cwd, "reports/labelled-audit/summary.json")).audit.realFaults).toBeTruthy();
});
