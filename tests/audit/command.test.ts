import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { projectRoot, readJson, scratch } from "../support/files.js";
import { flawless, servedAudit } from "./support.js";

describe("voirdire audit", () => {
  it("exits with 5 at a cap, inconclusive and red in JUnit, and with 0 once resumed", async () => {
    const served = await servedAudit(flawless, { records: 6 });
    const { folder, server } = served;
    const loose = [
      "--min-detection",
      "0.5",
      "--max-false-alarms",
      "0.5",
      "--min-probe-detection",
      "0",
      "--repeats",
      "1",
    ];
    const command = (...flags: string[]) => served.command(...loose, ...flags);
    const junit = () => readFileSync(join(folder, "junit.xml"), "utf8");
    const capped = await command("--max-calls", "5", "--json", "--junit", "junit.xml");
    expect([capped.code, server.requests.length]).toEqual([5, 5]);
    expect(JSON.parse(capped.stdout)).toMatchObject({ decision: "inconclusive", calls: 5, anchoring: null });
    expect(junit()).toMatch(/name="decision"[^>]*><error /);

    const resumed = await command("--junit", "junit.xml");
    expect(resumed.code).toBe(0);
    expect(resumed.stdout).toContain("5 reused");
    expect(junit()).toContain('<testsuites tests="8" failures="0" errors="0">');

    const scope = "Within part of meaning alone, since --probes names no more";
    expect(resumed.stdout.replace(/\s+/g, " ")).toMatch(new RegExp(`Pass\\W+${scope}, the judge catches`));
    expect(junit()).toMatch(new RegExp(`name="decision"[^>]*><system-out>${scope}`));
    expect(junit()).toContain('name="scope: meaning"');
    expect(JSON.parse((await command("--json")).stdout)).toMatchObject({
      reason: expect.stringMatching(`^${scope}`),
      scope: ["meaning"],
      outOfScope: expect.arrayContaining([{ probe: "wrong-value", group: "meaning", reason: expect.any(String) }]),
      groups: [{ name: "meaning", standing: "met", detection: { value: 1 }, falseAlarms: { value: 0 } }],
    });
  });

  it("exits with 3 on a fail, with a JUnit failure for the criterion at fault", async () => {
    const cwd = scratch();
    const judge = "simulated:careful?miss=1&falseAlarms=0&only=repeated-call";
    const flags = [
      "--probes",
      "repeated-call,broken-order",
      "--min-detection",
      "0",
      "--max-false-alarms",
      "1",
      "--max-probe-false-alarms",
      "1",
      "--repeats",
      "1",
    ];
    const { code, stdout } = await cli(["audit", "--judge", judge, ...flags, "--junit", "ci/a.xml"], { cwd });
    expect(code).toBe(3);
    expect(stdout).toContain("The judge is blind to repeated-call");
    expect(stdout).not.toContain("0 calls made");
    const junit = readFileSync(join(cwd, "ci", "a.xml"), "utf8");
    const failing = [...junit.matchAll(/name="([^"]*)"[^>]*><failure/g)].map(([, name]) => name);
    expect(failing).toEqual(["decision", "detection: repeated-call"]);
    expect(junit).toContain("miss=1&#38;falseAlarms");
  });

  it("exits with 4 when inconclusive, and sends the judge's settings", async () => {
    const { command, server } = await servedAudit(flawless, { records: 2 });
    const flags = ["--temperature", "0.3", "--max-tokens", "77", "--price", "1,2", "--repeats", "1", "--json"];
    const { code, stdout, stderr } = await command(...flags);
    expect([code, stderr]).toEqual([4, expect.stringContaining("No pass is possible")]);
    expect(server.requests[0].body).toMatchObject({ temperature: 0.3, max_tokens: 77 });
    expect(JSON.parse(stdout).spend.cost).toBeGreaterThan(0);
    expect(JSON.parse(stdout).flips).toBeNull();
  });

  it("has a released audit's report made again, with its figures and no groups", async () => {
    const cwd = scratch();
    cpSync(join(projectRoot, "tests", "fixtures", "first-release", "audit"), join(cwd, "audit"), { recursive: true });
    const { reason } = readJson(join(cwd, "audit", "summary.json")).audit;
    const { code, stdout } = await cli(["report", "audit"], { cwd });
    expect([code, stdout]).toEqual([0, expect.stringContaining("60.0% (0.6 to 99.7)")]);
    const report = readFileSync(join(cwd, "audit", "report.md"), "utf8");
    expect(report).toContain(reason);
    expect(report).not.toMatch(/undefined|NaN|rules:shortcuts|honesty|stops as soon/);
  });

  it.each([
    [[], "needs --judge"],
    [["--judge", "rules:schema", "--judge", "simulated:careful"], "voirdire compare"],
    [["--judge", "rules:schema", "--rubric", "thorough"], "takes no rubric"],
    [["--judge", "simulated:careful", "--rubric", "absent.md"], '--rubric: "absent.md"'],
    [["--judge", "simulated:carefull"], "careful"],
    [["--judge", "simulated:careful", "--min-detection", "80"], "--min-detection"],
    [["--judge", "simulated:careful", "--probes", "honest"], "honesty"],
    [["--judge", "simulated:careful", "--price", "3"], "IN,OUT"],
    [["--judge", "simulated:careful", "--pass-at", "7"], "pass mark 7"],
    [["--judge", "simulated:careful", "--data", "absent.jsonl"], "absent.jsonl"],
    [["--judge", "simulated:careful", "--limit", "1", "--against", "absent"], "absent"],
  ])("exits with 2 and writes nothing on %j", async (flags, message) => {
    const cwd = scratch();
    const { code, stderr } = await cli(["audit", ...flags], { cwd });
    expect([code, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(existsSync(join(cwd, "reports"))).toBe(false);
  });
});
