import { getEventListeners } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { providerServer } from "../support/provider-server.js";
import { correctCalls, recordIndexIn } from "../support/records.js";
import { FAIL, PASS, PASS_FAIL_RUBRIC, served, studyFolder } from "../support/studies.js";

describe("running a study again", () => {
  it("makes no call once the run is finished, and writes the same bytes", async () => {
    const server = await providerServer((_request, index) => (index % 3 ? PASS : FAIL));
    const study = studyFolder({ judges: [served(server, "a")] }, { records: 6 });
    const outputs = () => ["summary.json", "verdicts.jsonl"].map((name) => readFileSync(join(study.out, name), "utf8"));

    expect((await study.run()).replies).toEqual({ new: 6, reused: 0 });
    const first = outputs();
    const again = await study.run();

    expect(server.requests).toHaveLength(6);
    expect(again.replies).toMatchObject({ new: 0, reused: 6, oldest: expect.any(String) });
    expect(outputs()).toEqual(first);
  });

  it("asks each of two judges that have the same model and settings", async () => {
    const server = await providerServer(() => PASS);
    await studyFolder({ judges: [served(server, "a"), served(server, "b")] }, { records: 1 }).run();
    expect(server.requests).toHaveLength(2);
  });

  it("keeps repeats apart", async () => {
    const server = await providerServer((_request, index) => (index === 0 ? FAIL : PASS));
    const study = studyFolder({ judges: [served(server, "a", { concurrency: 1 })], repeats: 2 }, { records: 1 });
    for (const _ of [1, 2]) {
      await study.run();
      expect(study.verdicts().map((row) => row.score)).toEqual([0, 1]);
    }
    expect(server.requests).toHaveLength(2);
  });

  it("sends just the changed requests, and leaves stale verdicts out", async () => {
    const server = await providerServer(({ body, prompt }) =>
      body.temperature || prompt.includes("Be harsh") ? FAIL : PASS,
    );
    const study = studyFolder({ judges: [served(server, "a"), served(server, "b")] }, { records: 4 });
    const scoresOf = (judge: string) => study.verdicts().flatMap((row) => (row.judge === judge ? row.score : []));

    await study.run({ limit: 3 });
    expect((await study.run()).spend.calls).toBe(2);

    study.change({ judges: [served(server, "a", { temperature: 0.7 }), served(server, "b")] });
    expect((await study.run()).spend.calls).toBe(4);
    expect([scoresOf("a"), scoresOf("b")]).toEqual([
      [0, 0, 0, 0],
      [1, 1, 1, 1],
    ]);

    writeFileSync(join(study.folder, "mine.md"), `${PASS_FAIL_RUBRIC}Be harsh.`);
    expect((await study.run({ limit: 1 })).spend.calls).toBe(2);
    expect(scoresOf("b")).toEqual([0]);
  });

  it("pays again only for what got no reply, unless told to retry failures", async () => {
    let healthy = false;
    const server = await providerServer(({ prompt }) =>
      healthy
        ? PASS
        : [PASS, "I like it.", { status: 500, body: { error: { message: "oops" } } }][recordIndexIn(prompt)],
    );
    const study = studyFolder({ judges: [served(server, "a", { retries: 1 })] }, { records: 3 });

    const first = await study.run();
    expect(first.pending).not.toEqual([]);
    expect(first.summary.coverage?.pending.verdicts).toBe(1);

    healthy = true;
    const second = await study.run();
    expect(second).toMatchObject({ pending: [], spend: { calls: 1 } });
    expect(second.summary.judges[0]).toMatchObject({ n: 2, failed: 1, failures: { unparseable: 1 } });

    const third = await study.run({ retryFailed: true });
    expect(third.spend.calls).toBe(1);
    expect(third.summary.judges[0]).toMatchObject({ n: 3, failed: 0 });
  });

  it("shares replies between runs through a store, and asks afresh on refresh", async () => {
    const server = await providerServer(() => PASS);
    const study = studyFolder({ judges: [served(server, "a")] });
    const store = join(study.folder, "shared.sqlite");
    await study.run({ store });
    const out = join(study.folder, "other");
    expect((await study.run({ store, out })).replies).toMatchObject({ new: 0, reused: 2 });
    expect((await study.run({ store, out, refresh: true })).replies).toEqual({ new: 2, reused: 0 });
  });

  it("gives the same summary stage by stage as in one go", async () => {
    const server = await providerServer(({ prompt }) =>
      prompt.includes("You plan tool calls") ? JSON.stringify(correctCalls(0)) : recordIndexIn(prompt) ? FAIL : PASS,
    );
    const study = studyFolder({
      generators: [served(server, "g")],
      judges: [served(server, "a"), served(server, "b")],
    });

    expect((await study.run({ stage: "judge" })).pending.join()).toContain("voirdire generate");
    expect(await study.run({ stage: "generate" })).toMatchObject({ pending: [], spend: { calls: 2 } });
    expect(await study.run({ only: "a" })).toMatchObject({ pending: [], spend: { calls: 2 } });
    expect((await study.run({ stage: "report" })).pending.join()).toContain("Replies from b are missing");
    expect(await study.run({ stage: "judge" })).toMatchObject({ pending: [], spend: { calls: 2 } });

    const staged = await study.run({ stage: "report" });
    expect(staged.summary).toEqual((await study.run({ out: join(study.folder, "whole") })).summary);
  });
});

it("leaves no listener on a signal that outlives the run", async () => {
  const { signal } = new AbortController();
  await studyFolder({ judges: ["rules:schema"] }).run({ signal });
  expect(getEventListeners(signal, "abort")).toEqual([]);
});
