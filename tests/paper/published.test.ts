import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { GENERATORS, JUDGES, OPEN_GENERATORS, type PaperModel } from "../../pipeline/jobs/grid/paper/models.js";
import {
  cellsIn,
  gapBetween,
  meanAlignment,
  type PublishedCell,
  publishedBand,
  publishedDrop,
  readPublished,
  type Slice,
} from "../../pipeline/jobs/grid/paper/published.js";
import { projectRoot } from "../support/files.js";

const cells = readPublished();
const constant = cells.map((cell) => ({ ...cell, alignment: cell.accuracy }));
const publishedLift = (among: PublishedCell[], slice: Slice) =>
  gapBetween(among, { ...slice, condition: "with-gt" }, { ...slice, condition: "without-gt" });
const marginOverConstant = (among: PublishedCell[], slice: Slice) =>
  meanAlignment(
    among.map((cell) => ({ ...cell, alignment: cell.alignment - cell.accuracy })),
    slice,
  );
const CONDITIONS = ["without-gt", "with-gt"];
// The nudge rounds an exact half, such as 5.15, up as a person would.
const points = (fraction: number | null, decimals = 1) => (100 * (fraction as number) + 1e-9).toFixed(decimals);
const signed = (fraction: number | null, decimals = 1) => points(fraction, decimals).replace(/^(?=\d)/, "+");
const [dropWithout, dropWith] = CONDITIONS.map((condition) => publishedDrop(cells, { condition })) as [number, number];
const lifts = (judge: PaperModel) =>
  [OPEN_GENERATORS, GENERATORS].map((generators) => signed(publishedLift(cells, { judges: [judge], generators }), 2));
const margins = (slice: Slice) =>
  CONDITIONS.map((condition) => signed(marginOverConstant(cells, { ...slice, condition })));

describe("the published tables", () => {
  it("hold each generator, judge, difficulty and condition once, with an accuracy", () => {
    const keys = cells.map(({ generator, judge, difficulty, condition }) => [generator, judge, difficulty, condition]);
    expect([cells.length, new Set(keys.map(String)).size, cellsIn(cells, {}).length]).toEqual([210, 210, 180]);
    expect(cells.filter(({ alignment, accuracy }) => !(alignment > 0.5 && accuracy > 0.5))).toEqual([]);
  });

  it("fall strictly with difficulty for all 30 pairs, under both conditions", () => {
    const falls = (slice: Slice, from: string, to: string) =>
      (gapBetween(cells, { ...slice, difficulty: from }, { ...slice, difficulty: to }) as number) > 0;
    const pairs = GENERATORS.flatMap((generator) =>
      JUDGES.map((judge) => ({ generators: [generator], judges: [judge] })),
    );
    const isMonotone = (pair: Slice) =>
      CONDITIONS.map((condition) => ({ ...pair, condition })).every(
        (slice) => falls(slice, "easy", "medium") && falls(slice, "medium", "hard"),
      );
    expect(pairs.filter(isMonotone)).toHaveLength(30);
    expect(isMonotone({ generators: ["gpt-5.4"], judges: ["prometheus-2"] })).toBe(false);
  });

  it("drop 11.89 points without ground truth and 8.02 with it", () => {
    expect([points(dropWithout, 2), points(dropWith, 2), (dropWithout / dropWith).toFixed(2)]).toEqual([
      "11.89",
      "8.02",
      "1.48",
    ]);
  });

  it("give the published lifts over four generators, and smaller ones over five", () => {
    expect([lifts("gemini-2.5-pro"), lifts("gpt-5.4")]).toEqual([
      ["-3.85", "-3.58"],
      ["-1.48", "-1.21"],
    ]);
  });

  it("put judges without ground truth 2.2 points over a constant, and under it on Llama-3.3-70B", () => {
    expect(margins({})[0]).toBe("+2.2");
    expect(GENERATORS.filter((generator) => Number(margins({ generators: [generator] })[0]) < 0)).toEqual([
      "llama-3.3-70b",
    ]);
  });

  it("have no figure for what the paper did not measure", () => {
    expect(publishedLift(cells, { judges: ["qwen3-32b"] })).toBeNull();
    expect(meanAlignment(cells, { condition: "corrupted-gt" })).toBeNull();
  });
});

describe("the published judges in docs/measurements.md", () => {
  const sections = readFileSync(join(projectRoot, "docs", "measurements.md"), "utf8").split(/^## /m);
  const page = sections.find((section) => section.startsWith("The published judges")) as string;
  const hardest = (generator: PaperModel) => ({ generators: [generator], difficulty: "hard", condition: "without-gt" });

  it("has just the table rows that the published cells give", () => {
    const rows = [
      ...JUDGES.map((judge) => [judge, ...margins({ judges: [judge] })]),
      ["All six", ...margins({})],
      ["prometheus-2", ...margins({ judges: ["prometheus-2"] })],
      ...GENERATORS.map((name) => [
        name,
        `${points(meanAlignment(constant, { generators: [name] }))}%`,
        ...margins({ generators: [name] }),
      ]),
      ...(["gemini-2.5-pro", "gpt-5.4", "qwq-32b", "gpt-oss-120b"] as const).map((judge) => [judge, ...lifts(judge)]),
      ...GENERATORS.map((name) => {
        const alignments = cellsIn(cells, hardest(name)).map((cell) => cell.alignment);
        return [name, `${points(Math.min(...alignments))}%`, `${points(Math.max(...alignments))}%`];
      }),
    ];
    expect(page.match(/^\|.*\d.*/gm)).toEqual(rows.map((row) => `| ${row.join(" | ")} |`));
  });

  it("says in its sentences what the published cells give", () => {
    const unaided = cellsIn(cells, { condition: "without-gt" });
    const widest = Math.max(...GENERATORS.map((name) => publishedBand(cells, hardest(name)) as number));
    for (const words of [
      `at about ${points(meanAlignment(cells, {}), 0)}% alignment`,
      `gets ${points(meanAlignment(constant, {}))}% on the same plans`,
      `by **${points(marginOverConstant(cells, { condition: "without-gt" }))} points**`,
      `${unaided.filter((cell) => cell.alignment < cell.accuracy).length} of the ${unaided.length} cells`,
      `it loses ${points(publishedDrop(constant, {}), 2)} points`,
      `lose ${points(dropWithout, 2)} without ground truth and ${points(dropWith, 2)} with it, a ratio of ${(dropWithout / dropWith).toFixed(2)}`,
      `under ${Math.ceil(100 * widest)} points wide`,
    ]) {
      expect(page.replaceAll("\n", " ")).toContain(words);
    }
  });
});
