import { describe, expect, it } from "vitest";
import { ablations } from "../../pipeline/jobs/grid/analysis/ablations.js";
import { type Check, marked } from "../../pipeline/jobs/grid/paper/checks.js";
import { comparedWithPaper, type PaperComparison, paperSection } from "../../pipeline/jobs/grid/paper/paper.js";
import { provenanceFromNames } from "../../pipeline/jobs/grid/paper/provenance.js";
import { parseScale } from "../../pipeline/records/scale.js";
import type { VerdictRow } from "../../pipeline/records/verdict.js";
import { Resamples } from "../../pipeline/stats/resamples.js";
import { selectAll } from "../../pipeline/table/select.js";
import { summarize } from "../../pipeline/table/summarize.js";
import type { Summary } from "../../pipeline/table/summary.js";
import { VerdictTableBuilder } from "../../pipeline/table/verdict-table.js";

type Cell = Pick<VerdictRow, "judge" | "rubric" | "condition" | "generator" | "difficulty">;
const scale = parseScale("0,1");
const LEVEL: Record<string, number> = { easy: 0, medium: 1, hard: 2 };

/** Every plan is correct, and the judge is wrong on the given percentage of records: so alignment is known exactly. */
function compare(
  wrong: (cell: Cell) => number,
  {
    judges = ["mine"],
    generators = ["agent"],
    rubrics = ["structured"],
    conditions = ["with-gt", "without-gt"],
    records = 200,
    change = (_: Cell, __: number): Partial<VerdictRow> => ({}),
    extend = (_: Summary): Partial<Summary> => ({}),
  } = {},
) {
  const axes = {
    judge: judges,
    generator: generators,
    rubric: rubrics,
    condition: conditions,
    difficulty: Object.keys(LEVEL),
  };
  let cells = [{}] as Cell[];
  for (const [key, values] of Object.entries(axes))
    cells = cells.flatMap((cell) => values.map((value) => ({ ...cell, [key]: value })));
  const builder = new VerdictTableBuilder();
  for (const cell of cells) {
    for (let at = 0; at < records; at++) {
      const keys = {
        item: `${at}/${cell.generator}/${cell.difficulty}`,
        record: `r${at}`,
        repeat: 0,
        metric: "overall",
      };
      const score = Number(100 * at >= wrong(cell) * records);
      builder.add({ ...cell, ...keys, status: "ok", score, reference: 1, scale, ...change(cell, at) });
    }
  }
  const table = builder.build();
  const summary = summarize(table, { seed: 1 });
  const context = {
    all: selectAll(table),
    resamples: new Resamples({ records, seed: 1 }),
    summary: { ...summary, ...extend(summary) },
  };
  return comparedWithPaper(context, ablations(context)) as PaperComparison;
}

const level = ({ difficulty }: Cell) => LEVEL[difficulty] as number;
const likeThePaper = (cell: Cell) => 10 + level(cell) * (cell.condition === "with-gt" ? 10 : 20);
const finding = ({ findings }: PaperComparison, id: string) => findings.find((one) => one.id === id);
const marks = ({ findings }: PaperComparison) => Object.fromEntries(findings.map(({ id, mark }) => [id, mark]));
const values = (paper: PaperComparison, id: string) =>
  finding(paper, id)?.checks.map(({ estimate }) => estimate.value?.toFixed(3));

describe("marking a finding", () => {
  const check = (value: number, low: number, high: number): Check => ({
    label: "",
    unit: "points",
    estimate: { value, low, high },
    claimed: { above: 0 },
    published: null,
  });

  it("goes by the interval, and not by the estimate", () => {
    const checks = [check(2, 1, 3), check(2, -1, 5), check(-2, -5, 1), check(-2, -3, -1)];
    expect(checks.map((one) => marked([one]).mark)).toEqual(["holds", "undecided", "undecided", "does-not-hold"]);
  });

  it("is not refuted by one narrow miss among many checks", () => {
    const miss = check(-2.2, -4.2, -0.2);
    expect([marked([miss]).mark, marked([miss, ...Array(19).fill(check(2, 1, 3))]).mark]).toEqual([
      "does-not-hold",
      "undecided",
    ]);
  });
});

describe("findings that need no particular model", () => {
  it("hold where they were planted, and the rest are left out with the reason", () => {
    const paper = compare(likeThePaper, { judges: ["mine", "yours"] });
    expect(marks(paper)).toEqual({
      "monotone-fall": "holds",
      "larger-drop-without-gt": "holds",
      "narrow-band": "holds",
    });
    expect(finding(paper, "larger-drop-without-gt")?.checks).toMatchObject([
      { estimate: { value: expect.closeTo(2) }, published: null },
    ]);
    expect(paper.untested.find(({ id }) => id === "lift-gpt-5.4")?.leftOut).toMatch(/needs gpt-5.4 as a judge/);
    expect([paper.kind, paper.cells]).toEqual(["replication", []]);
  });

  it("do not hold where the opposite was planted", () => {
    const wrong = (cell: Cell) =>
      (cell.judge === "mine" ? 0 : 20) +
      ((cell.condition === "with-gt" ? [0, 20, 40] : [0, 30, 15])[level(cell)] as number);
    expect(Object.values(marks(compare(wrong, { judges: ["mine", "yours"] })))).toEqual(Array(3).fill("does-not-hold"));
  });

  it("are undecided on ten records", () => {
    const paper = compare(likeThePaper, { judges: ["mine", "yours"], records: 10 });
    expect(Object.values(marks(paper))).toEqual(Array(3).fill("undecided"));
  });

  it("are undecided where failed verdicts could turn them", () => {
    const change = (cell: Cell, at: number): Partial<VerdictRow> =>
      cell.difficulty === "easy" && at >= 120 ? { status: "truncated", score: null } : {};
    expect(marks(compare(likeThePaper, { change }))["monotone-fall"]).toBe("undecided");
  });

  it("call a setting negligible only when the whole interval is within 2 points", () => {
    const setups = (setting: string) => ({
      judges: [0, 1].map((at) => ({
        name: `j${at}`,
        kind: "model",
        model: "compatible:m",
        settings: { [setting]: at },
      })),
      generators: [],
    });
    const markOf = (setting: string, gap: number, records: number) =>
      marks(
        compare(({ judge }) => (judge === "j0" ? 10 : 10 + gap), {
          judges: ["j0", "j1"],
          records,
          extend: () => ({ setups: setups(setting) }) as Partial<Summary>,
        }),
      )[setting];
    expect([markOf("temperature", 0, 300), markOf("temperature", 0, 20), markOf("thinking", 15, 200)]).toEqual([
      "holds",
      "undecided",
      "does-not-hold",
    ]);
  });
});

describe("findings about the paper's models", () => {
  it("take lift over the four open generators, beside the published lift over the same four", () => {
    const generators = ["smollm3_3b", "llama_3_1_8b_instruct", "qwen3_32b", "llama_3_3_70b_instruct", "gpt_5_4"];
    const wrong = ({ condition, generator }: Cell) =>
      condition === "without-gt" ? 50 : generator === "gpt_5_4" ? 0 : 60;
    const paper = compare(wrong, { judges: ["gemini_2_5_pro", "qwq_32b"], generators, records: 100 });
    expect(finding(paper, "lift-gemini-2.5-pro")).toMatchObject({
      mark: "holds",
      checks: [{ estimate: { value: expect.closeTo(-0.1, 6) }, published: expect.closeTo(-0.0385, 6) }],
    });
    expect(marks(paper)["lift-qwq-32b"]).toBe("does-not-hold");
  });

  it("hold corrupted ground truth against the condition that the paper names for each judge", () => {
    const conditions = ["with-gt", "without-gt", "corrupted-gt"];
    const wrong = ({ condition }: Cell) => (condition === "without-gt" ? 10 : 30);
    expect(marks(compare(wrong, { judges: ["gemini-2.5-pro", "qwq-32b"], conditions, records: 300 }))).toMatchObject({
      "corrupted-gemini-2.5-pro": "holds",
      "corrupted-qwq-32b": "does-not-hold",
    });
  });

  it("compare rubrics on the generators that the paper names, and show only the structured one side by side", () => {
    const wrong = ({ rubric }: Cell) => ({ structured: 30, "structured-cautious": 20, freeform: 45 })[rubric] as number;
    const paper = compare(wrong, {
      judges: ["qwen3-32b", "qwq-32b"],
      generators: ["smollm3-3b", "llama-3.3-70b"],
      rubrics: ["freeform", "structured", "structured-cautious"],
      records: 100,
    });
    expect([values(paper, "default-score"), values(paper, "prompt-format")]).toEqual([
      ["0.100"],
      Array(3).fill("0.150"),
    ]);
    expect(new Set(paper.cells.map(({ judge, rubric }) => `${judge} ${rubric}`))).toEqual(
      new Set(["qwq-32b structured"]),
    );
  });

  it("set each matching cell beside the published one", () => {
    const paper = compare(() => 10, {
      judges: ["claude_large", "gpt-5.4-mini"],
      generators: ["qwen3_32b", "qwen3_8b"],
    });
    expect(paper.cells).toHaveLength(6);
    expect(paper.cells.find((cell) => cell.difficulty === "hard" && cell.condition === "without-gt")).toMatchObject({
      alignment: { value: 0.9 },
      published: expect.closeTo(0.816, 6),
      publishedBaseline: 0.8,
      difference: { value: expect.closeTo(0.084, 6) },
    });
  });

  it.each(["simulatedJudge", "simulatedGenerator"])("take nothing from a %s, whatever it is called", (flag) => {
    const paper = compare(likeThePaper, {
      judges: ["gpt-5.4"],
      generators: ["qwen3-32b"],
      change: () => ({ [flag]: true }),
    });
    expect(paper).toEqual({ leftOut: expect.stringMatching(/no real model/) });
  });

  it("call the released verdicts a re-analysis, and a table with the same names a replication", () => {
    const models = { judges: ["gpt_5_4"], generators: ["qwen3_32b"], records: 20 };
    const released = compare(likeThePaper, {
      ...models,
      extend: (summary) => ({ provenance: provenanceFromNames(summary, "released") }),
    });
    const aspects = ({ departures }: PaperComparison) => [...new Set(departures.map(({ aspect }) => aspect))];
    expect([released.kind, aspects(released)]).toEqual(["re-analysis", ["models", "size"]]);
    expect(aspects(compare(likeThePaper, models))).toEqual([
      "records",
      "prompts",
      "reference",
      "models",
      "settings",
      "size",
    ]);
    const section = paperSection({ name: "", models: [], summary: { analyses: { paper: released } } as Summary });
    expect(section?.blocks[0]).toMatchObject({
      text: expect.stringMatching(/re-analysis of the authors' own verdicts.*Over 6 cells/),
    });
  });
});
