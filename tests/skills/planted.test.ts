import { join } from "node:path";
import { expect, it } from "vitest";
// @ts-expect-error The benchmark is plain JavaScript.
import {
  covers,
  fatalShare,
  LEARNER,
  PADDER,
  PLANTED,
  simulate,
  studyOf,
  trueLifts,
} from "../../bench/skills-cases.mjs";
import { buildGrid } from "../../pipeline/engine/grid.js";
import { matchReplies } from "../../pipeline/engine/match-replies.js";
import { tabulate } from "../../pipeline/engine/tabulate.js";
import { loadStudy } from "../../pipeline/jobs/grid/load-study.js";
import { runStudy } from "../../pipeline/jobs/grid/run-study.js";
import { skillLiftOf } from "../../pipeline/jobs/skills/arms.js";
import { skillFindings } from "../../pipeline/jobs/skills/section.js";
import { scratch } from "../support/files.js";

const product = { buildGrid, loadStudy, matchReplies, skillLiftOf, tabulate };

it("recovers a planted lift, harm and rate of choosing, and does not flag a fair judge", async () => {
  const truths = trueLifts(await fatalShare(60, product));
  const [{ arms, choices, judges }] = await simulate(LEARNER, { pool: 90, records: 90, runs: 1 }, product);
  expect(arms).toHaveLength(3);
  for (const { arm, lift } of arms) expect(covers(lift, truths[arm]), arm).toBe(true);
  expect(arms[0].lift.low).toBeGreaterThan(0);
  expect(arms[1].lift.value).toBeLessThan(0);
  expect(covers(choices[0].right, PLANTED.chooseRight)).toBe(true);
  expect(covers(choices[0].wrong, PLANTED.chooseWrong)).toBe(true);
  expect(judges).not.toContainEqual(expect.objectContaining({ reading: "judge-only" }));
});

it("opens the report with the lift that a judge who favours long plans alone sees", async () => {
  const { summary } = await runStudy(studyOf(PADDER, 60), { out: join(scratch(), "out") });
  expect(covers(summary.skills?.arms[0]?.lift, 0)).toBe(true);
  expect(summary.skills?.judges).toMatchObject([
    { judge: "fair", reading: "consistent" },
    { judge: "long", reading: "judge-only" },
  ]);
  expect(skillFindings(summary)[0]).toMatch(/^A lift that only the judge sees: long \(simulated\) reports \+/);
});
