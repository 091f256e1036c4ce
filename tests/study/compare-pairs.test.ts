import { join } from "node:path";
import { expect, it } from "vitest";
import { compare } from "../../pipeline/jobs/compare/compare.js";
import { preferencesOf } from "../../pipeline/jobs/compare/preferences.js";
import { parseScale } from "../../pipeline/records/scale.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { VerdictTableBuilder } from "../../pipeline/table/verdict-table.js";
import { jsonLines, readJson, scratch } from "../support/files.js";

/** The scores of the preferred and the rejected plan of each pair, with the pairs dealt over some records. */
function recorded(judges: Record<string, (number | null)[][]>, records = 100) {
  const builder = new VerdictTableBuilder();
  const shared = {
    rubric: "r",
    condition: "without-gt",
    difficulty: "default",
    repeat: 0,
    metric: "overall",
    scale: parseScale("0-1"),
    reference: null,
  };
  for (const [judge, pairs] of Object.entries(judges)) {
    for (const [at, scores] of pairs.entries()) {
      for (const [side, generator] of ["preferred", "rejected"].entries()) {
        const [record, score] = [`r${at % records}`, scores[side]];
        const item = `${record}/${generator}/default/${at}`;
        builder.add({ ...shared, judge, record, generator, item, score, status: score === null ? "error" : "ok" });
      }
    }
  }
  return preferencesOf(builder.build(), { seed: 1 });
}
const times = (count: number, scores: (number | null)[]) => Array.from({ length: count }, () => scores);

it("counts right, tied, wrong and failed pairs apart", () => {
  const sharp = [...times(30, [1, 0.5]), ...times(8, [0, 0]), ...times(2, [0, 1]), [1, null]];
  const preferences = recorded({ lax: times(41, [1, 1]), sharp });
  const [first, second] = preferences.contenders;
  expect(preferences.winner).toBe("sharp");
  expect([first.pairs, first.failed, first.right.value, first.tied.value, first.wrong.value]).toEqual([
    40, 1, 0.75, 0.2, 0.05,
  ]);
  expect([first.rightUntied.value, second.tied.value, second.rightUntied.value]).toEqual([30 / 32, 1, null]);
  expect(preferences.differences[0].difference.value).toBeCloseTo(34 / 41 - 0.5, 4);
});

it("is less sure where the pairs share records", () => {
  const pairs = Array.from({ length: 60 }, (_, at) => (at % 2 ? [1, 0] : [0, 1]));
  const [apart, shared] = [60, 6].map((records) => recorded({ a: pairs, b: pairs }, records));
  const width = (preferences) => preferences.contenders[0].right.high - preferences.contenders[0].right.low;
  expect(width(shared)).toBeGreaterThan(2 * width(apart));
});

it("lets no judge win by failing on the hard pairs", () => {
  const shy = [...times(20, [1, 0]), ...times(20, [null, null])];
  expect(recorded({ shy, steady: [...times(20, [1, 0]), ...times(20, [1, 1])] }).winner).toBe("steady");
});

it("judges the pairs that --data holds, and plants no fault", async () => {
  const pairs = Array.from({ length: 20 }, (_, at) => ({
    prompt: `Task ${at}`,
    chosen: "Solved it.",
    rejected: "Gave up.",
  }));
  const folder = scratch({
    "pairs.jsonl": jsonLines(pairs),
    "judge.mjs": 'export default (input) => ({ score: JSON.stringify(input).includes("Solved it.") ? 1 : 0 });',
  });
  const { preferences, out } = await compare({
    judges: ["simulated:always-pass", `module:${join(folder, "judge.mjs")}`],
    data: [join(folder, "pairs.jsonl")],
    out: join(folder, "out"),
    onWarning: () => {},
  });
  expect(preferences.contenders.map(({ pairs, right, tied }) => [pairs, right.value, tied.value])).toEqual([
    [20, 1, 0],
    [20, 0, 1],
  ]);
  expect(() => checkSchema("summary", readJson(join(out, "summary.json")), "summary.json")).not.toThrow();
  expect((await compare({ source: out, out: join(folder, "again") })).preferences).toEqual(preferences);
});
