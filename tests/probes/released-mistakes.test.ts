import { createHash } from "node:crypto";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readDataset } from "../../pipeline/formats/dataset.js";
import { simulatedGenerator } from "../../pipeline/generation/simulated-generator.js";
import { projectRoot } from "../support/files.js";

// The hash is the first release's. If it changes, users pay again for every verdict on a simulated generator's plans.
it("has a simulated generator make the mistakes that it made in the first release", async () => {
  const file = join(projectRoot, "tests", "fixtures", "first-release", "records.jsonl");
  const { records } = await readDataset([file], { seed: 1, warn: () => {} });
  const generator = simulatedGenerator({ name: "g", spec: "simulated:sloppy?miss=1", seed: 1, place: "" });
  const made = [];
  for (const record of records) {
    for (let trial = 0; trial < 60; trial++) {
      made.push(
        (await generator.generate(record, { record: record.id, generator: "g", difficulty: "easy", trial })).calls,
      );
    }
  }
  expect(createHash("sha256").update(JSON.stringify(made)).digest("hex").slice(0, 16)).toBe("1fc57ef9c66466a1");
});
