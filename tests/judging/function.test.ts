import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { analyze, audit, compare, type JudgeRequest, runStudy, type StudyFile } from "../../pipeline/index.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { scratch } from "../support/files.js";
import { recordIndexIn } from "../support/records.js";
import { studyFolder } from "../support/studies.js";

const onWarning = () => {};
const lenient = async () => ({ pass: true });
const always = (pass: boolean) => async () => ({ pass });

function studyOf(judges: StudyFile["judges"]) {
  const { folder, out, verdicts } = studyFolder({}, { records: 4 });
  const study: StudyFile = {
    records: join(folder, "records.jsonl"),
    generators: [{ plans: join(folder, "plans.jsonl") }],
    conditions: ["without-gt"],
    judges,
  };
  const column = (name: string) =>
    verdicts()
      .sort((a, b) => a.record.localeCompare(b.record))
      .map((row) => row[name]);
  return { study, out, column, run: (options = {}) => runStudy(study, { out, onWarning, ...options }) };
}

it("is called in this process, and its run opens without it", async () => {
  const seen: JudgeRequest[] = [];
  async function evenOnes(request: JudgeRequest) {
    seen.push(request);
    return { pass: recordIndexIn(request.query) % 2 === 0 };
  }
  const { run, out, column } = studyOf([evenOnes]);
  const { summary } = await run();
  for (const request of seen) checkSchema("judge-request", request, "request");
  expect([column("judge")[0], column("score")]).toEqual(["function:evenOnes", [1, 0, 1, 0]]);
  rmSync(join(out, "verdicts.jsonl"));
  expect((await analyze(out, { onWarning })).summary.judges).toEqual(summary.judges);
  expect(seen).toHaveLength(4);
});

it("resumes, and has its replies reused only under the same version and source", async () => {
  const { study, run } = studyOf([{ name: "mine", model: lenient }]);
  const calls = async (options = {}) => (await run(options)).spend.calls;
  expect([await calls({ maxCalls: 1 }), await calls(), await calls()]).toEqual([1, 3, 4]);
  study.judges = [{ name: "mine", model: lenient, version: "1" }];
  expect([await calls(), await calls()]).toEqual([4, 0]);
  study.judges = [{ name: "mine", model: always(false), version: "1" }];
  expect(await calls()).toBe(4);
});

it("fails only the plans on which it throws or hangs, and no key is stored", async () => {
  vi.stubEnv("MY_KEY", "open-sesame-0123456789");
  const model = ({ query }: JudgeRequest) => {
    if (recordIndexIn(query) === 1) throw new Error(`${process.env.MY_KEY} was refused`);
    return recordIndexIn(query) === 2 ? new Promise<never>(() => {}) : { pass: true };
  };
  const { run, out, column } = studyOf([{ model, timeoutSeconds: 0.2 }]);
  await run({ env: {} });
  expect(column("status")).toEqual(["ok", "error", "error", "ok"]);
  expect(column("reason").slice(1, 3)).toEqual([expect.stringMatching(/\[key\] was/), expect.stringMatching(/0.2 s/)]);
  const files = readdirSync(out, { withFileTypes: true }).filter((entry) => entry.isFile());
  expect(files.filter(({ name }) => readFileSync(join(out, name)).includes("open-sesame"))).toEqual([]);
});

it("cannot change what another judge is shown", async () => {
  async function careless({ tools, calls }: JudgeRequest) {
    tools.length = calls.length = 0;
    return { pass: true };
  }
  const careful = async ({ tools, calls }: JudgeRequest) => ({ pass: tools.length === 3 && calls.length === 2 });
  const { run, column } = studyOf([careless, careful]);
  await run();
  expect(column("score")).toEqual(Array(8).fill(1));
});

it("is audited, also against its earlier audit", async () => {
  const options = { judge: lenient, probes: ["form"], limit: 20, onWarning };
  const against = join(scratch(), "first");
  expect((await audit({ ...options, out: against })).decision).toBe("fail");
  expect((await audit({ ...options, against, out: join(scratch(), "second") })).pending).toEqual([]);
});

it("is compared with other functions and with specs", async () => {
  const options = { probes: ["form"], limit: 40, out: join(scratch(), "out"), onWarning };
  await expect(compare({ ...options, judges: [always(true), always(false)] })).rejects.toThrow("{ name, model }");
  const judges = [lenient, { name: "harsh", model: always(false) }, "rules:schema"];
  const { winner, summary } = await compare({ ...options, judges });
  expect(winner).toBe("rules:schema");
  expect(summary.judges.map(({ judge }) => judge).sort()).toEqual(["function:lenient", "harsh", "rules:schema"]);
});

it("cannot be named in text", async () => {
  await expect(studyOf(["function:lenient"]).run()).rejects.toThrow("only a program can pass");
  await expect(audit({ judge: {} as never })).rejects.toThrow("this is no judge");
});
