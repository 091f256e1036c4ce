import { expect, it } from "vitest";
import { estimateStudy } from "../../pipeline/jobs/grid/run-study.js";
import { providerServer } from "../support/provider-server.js";
import { correctCalls } from "../support/records.js";
import { served, studyFolder } from "../support/studies.js";

it("counts every call of a large grid in a dry run, and says that the tokens come from a sample", async () => {
  const server = await providerServer(() => "");
  const settings = {
    generators: [served(server, "g"), served(server, "h")],
    judges: [served(server, "a", { repeats: 3, price: { input: 1_000_000, output: 0 } })],
    rubrics: ["per-metric"],
  };
  const [whole, sampled] = await Promise.all(
    [100, 250].map((records) => {
      const study = studyFolder(settings, { records });
      return estimateStudy(study.path, { out: study.out });
    }),
  );
  const [small, large] = [whole, sampled].map(({ models }) => models.find(({ role }) => role === "judge"));
  // Each record has two plans to make, and each plan is judged three times on four metrics.
  expect(sampled.calls).toBe(250 * 2 * (1 + 3 * 4));
  expect(Number(large?.inputTokens) / Number(small?.inputTokens)).toBeCloseTo(2.5, 1);
  expect(large?.cost).toBeCloseTo(Number(large?.inputTokens), -1);
  expect(sampled.notes.join()).toContain("sample of 100 records");
  expect(whole.notes.join()).not.toContain("sample");
});

it("leaves out of a dry run what the run's own store holds, beside a shared store that is new", async () => {
  const server = await providerServer(() => JSON.stringify(correctCalls(0)));
  const study = studyFolder({ generators: [served(server, "g")], judges: [served(server, "a")] });
  await study.run({ stage: "generate" });
  const options = { out: study.out, store: `${study.out}/shared.sqlite` };
  expect(await estimateStudy(study.path, options)).toMatchObject({ calls: 2, reused: 2 });
});
