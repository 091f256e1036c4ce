import { join } from "node:path";
import { expect, it } from "vitest";
import { runStudy } from "../../pipeline/jobs/grid/run-study.js";
import { readJson } from "../support/files.js";
import { studyFolder } from "../support/studies.js";

it("carries a judge's stated size into the summary", async () => {
  const { folder } = studyFolder({
    judges: [{ name: "sized", model: "simulated:careful", size: 0.6 }, "simulated:random"],
  });
  const out = join(folder, "out");
  await runStudy(join(folder, "study.json"), { out });
  expect(readJson(join(out, "summary.json")).coverage.judgeSizes).toEqual([{ judge: "sized", size: 0.6 }]);
});
