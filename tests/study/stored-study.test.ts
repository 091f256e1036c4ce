import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readResult } from "../../pipeline/engine/result.js";
import { analyze, InputError } from "../../pipeline/index.js";
import { readRunToLabel } from "../../pipeline/jobs/labels/run-to-label.js";
import { withStore } from "../../pipeline/store/store.js";
import { projectRoot, scratch } from "../support/files.js";

type Stored = ReturnType<typeof JSON.parse>;

/** A released audit, with its stored study or outcome edited. */
async function auditWith(edit: (stored: Record<"study" | "outcome" | "records" | "plans", Stored>) => unknown) {
  const folder = scratch();
  const path = join(folder, "store.sqlite");
  cpSync(join(projectRoot, "tests/fixtures/first-release/jobs/trace-audit/store.sqlite"), path);
  await withStore(path, {}, (store) => {
    const snapshot = store.readSnapshot() as Stored;
    const stored = { ...snapshot, outcome: store.readValue("outcome") };
    edit(stored);
    store.saveSnapshot({ ...snapshot, study: stored.study });
    store.writeValue("outcome", stored.outcome);
  });
  return { folder, path };
}

describe("a stored study and its outcome", () => {
  it.each<[string, Parameters<typeof auditWith>[0], string]>([
    ["study", (stored) => (stored.study = null), "found null"],
    ["study", ({ study }) => delete study.generators, '"generators" is missing'],
    ["study.judges[0]", ({ study }) => delete study.judges[0].settings, '"settings" is missing'],
    ["study.judges[0].repeats", ({ study }) => (study.judges[0].repeats = 0), "out of range"],
    [
      "study.judges[0].rubrics[0].scale.passAt",
      ({ study }) => (study.judges[0].rubrics[0].scale.passAt = "1"),
      "a number",
    ],
    ["data.records[0]", ({ records }) => delete records[0].tools, '"tools" is missing'],
    ["data.plans[1].outcome", ({ plans }) => (plans[1].outcome = "0"), "a number"],
    ["data.plans[0].calls[0]", ({ plans }) => delete plans[0].calls[0].name, '"name" is missing'],
    ["outcome", ({ outcome }) => delete outcome.result, '"result" is missing'],
    [
      "outcome.result.summary.audit",
      ({ outcome }) => delete outcome.result.summary.audit.decision,
      '"decision" is missing',
    ],
  ])("is refused with the place of its damage: %s", async (place, edit, problem) => {
    const { folder, path } = await auditWith(edit);
    const error = await analyze(folder).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(`${path}: the store is damaged, at ${place}. Restore it from a copy`);
    expect(error.cause.message).toContain(problem);
  });

  it("is refused where a verdict's link to its reply is damaged", async () => {
    const { folder, path } = await auditWith(() => {});
    await analyze(folder, { onWarning: () => {} });
    await withStore(path, {}, (store) => {
      const snapshot = store.readSnapshot() as Stored;
      snapshot.answers[1][0].rows = ["7"];
      store.saveSnapshot(snapshot);
    });
    await expect(analyze(folder)).rejects.toThrow("the store is damaged, at run.answers[1][0].rows[0].");
  });

  it("is refused where a plan has lost its record", async () => {
    const { folder } = await auditWith(({ plans }) => (plans[1].record = "gone"));
    await expect(analyze(folder)).rejects.toThrow("the store is damaged, at data.plans[1].record.");
  });

  it("is checked before its plans are labelled", async () => {
    const { folder } = await auditWith(({ study }) => delete study.seed);
    await expect(readRunToLabel(folder)).rejects.toThrow("the store is damaged, at study.");
  });

  it("may have keys that this release does not know", async () => {
    const { path } = await auditWith(({ study, outcome }) => {
      for (const part of [study, study.judges[0], study.judges[0].rubrics[0], outcome, outcome.result.summary])
        part.later = 1;
    });
    await withStore(path, { readOnly: true }, (store) => {
      expect(store.readSnapshot()?.study).toMatchObject({ later: 1 });
      expect(readResult(store)).toMatchObject({ later: 1 });
    });
  });
});
