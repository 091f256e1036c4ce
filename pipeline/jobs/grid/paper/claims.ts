import { list } from "../../../records/phrases.js";
import { isLeftOut } from "../../../table/context.js";
import { rowGroups } from "../../../table/groups.js";
import { having, type Selection } from "../../../table/select.js";
import { judgeBand } from "../analysis/cells.js";
import { difficultyDrop } from "../analysis/difficulty.js";
import { type Check, type Claim, type Claimed, differenceCheck, NEGATIVE, NEGLIGIBLE, POSITIVE } from "./checks.js";
import { JUDGES, type PaperModel } from "./models.js";
import type { PaperRubric } from "./provenance.js";
import { gapBetween, publishedBand, publishedDrop } from "./published.js";
import {
  filterFor,
  judgeThatIs,
  liftGenerators,
  narrowed,
  panelOf,
  type RealJudge,
  type RealRun,
  rubricOfForm,
  type Scope,
  verdictsOf,
} from "./real-run.js";

const CONDITIONS = ["with-gt", "without-gt"];
const STEPS = [
  ["easy", "medium"],
  ["medium", "hard"],
] as const;
/** The width of the paper's 77-82%. Where its band lies depends on the generator. */
const BAND_WIDTH = 0.05;

export const CLAIMS: Claim[] = [
  {
    id: "monotone-fall",
    text: "Alignment falls from easy to medium to hard, for every judge on every generator.",
    needs: "verdicts on easy, medium and hard queries",
    checks: (run) => panelOf(run).flatMap((judge) => CONDITIONS.flatMap((condition) => falls(run, judge, condition))),
  },
  {
    id: "larger-drop-without-gt",
    text: "The drop from easy to hard is larger without ground truth than with it.",
    needs: "verdicts on easy and hard queries, with and without ground truth",
    checks: dropRatio,
  },
  {
    id: "narrow-band",
    text: "On hard queries without ground truth, the judges lie within 5 points of each other.",
    needs: "two judges with the same metrics and scale, on hard queries without ground truth",
    checks: bands,
  },
  lift("gemini-2.5-pro", "lowers"),
  lift("gpt-5.4", "lowers"),
  lift("qwq-32b", "raises"),
  lift("gpt-oss-120b", "raises"),
  {
    id: "best-with-gt",
    text: "With ground truth, qwq-32b aligns better than the paper's other judges.",
    needs: "qwq-32b and another of the paper's judges, with ground truth",
    checks: (run) =>
      JUDGES.filter((rival) => rival !== "qwq-32b").flatMap((rival) =>
        between(run, ["qwq-32b", "with-gt"], [rival, "with-gt"], POSITIVE),
      ),
  },
  corrupted("gemini-2.5-pro", "with-gt", "with the true one"),
  corrupted("qwq-32b", "without-gt", "with none"),
  {
    id: "default-score",
    text: "For the two weakest generators, answering 0.5 when unsure raises alignment on hard queries without ground truth.",
    needs: "structured and structured-cautious without ground truth, on hard plans of smollm3-3b or llama-3.1-8b",
    checks: (run) => (["smollm3-3b", "llama-3.1-8b"] as const).flatMap((model) => cautiousGain(run, model)),
  },
  {
    id: "prompt-format",
    text: "With ground truth, qwen3-32b judges llama-3.3-70b better with an anchored rubric than with bare questions.",
    needs: "that pair of models under structured and freeform, with ground truth",
    checks: formatGain,
  },
  makesNoDifference("temperature"),
  makesNoDifference("thinking"),
];

function falls(run: RealRun, judge: RealJudge, condition: string): Check[] {
  return run.generators.flatMap((generator) => {
    const own = verdictsOf(run, { ...judge, condition }, { generators: [generator] });
    const filter = { ...filterFor([judge], [generator]), condition };
    const checks = STEPS.flatMap(([from, to]) =>
      differenceCheck(run, [having(own, "difficulty", from), having(own, "difficulty", to)], {
        label: `${judge.name} on ${generator.name}, ${condition}: ${from} minus ${to}`,
        claimed: POSITIVE,
        published: gapBetween(run.published, { ...filter, difficulty: from }, { ...filter, difficulty: to }),
        pairOn: "record-and-generator",
      }),
    );
    return checks.length === STEPS.length ? checks : [];
  });
}

function dropRatio(run: RealRun): Check[] {
  const panel = panelOf(run);
  const drops = difficultyDrop(narrowed(run, panel, { conditions: CONDITIONS }));
  const [together] = isLeftOut(drops) ? [] : drops.ratios;
  if (!together) return [];
  const judges = panel.filter(({ name }) => together.judges.some(({ judge }) => judge === name));
  const filter = filterFor(judges, run.generators);
  const [shown, unaided] = CONDITIONS.map((condition) => publishedDrop(run.published, { ...filter, condition }));
  const label = `${list(judges.map(({ name }) => name))}: the drop without ground truth over the drop with it`;
  const published = shown && unaided ? unaided / shown : null;
  return [{ label, unit: "ratio", estimate: together.ratio, claimed: { above: 1 }, published }];
}

function bands(run: RealRun): Check[] {
  const panel = panelOf(run);
  const found = judgeBand(narrowed(run, panel, { conditions: ["without-gt"], difficulty: "hard" }));
  if (isLeftOut(found)) return [];
  return found.rows.map(({ generator, difficulty, condition, judges, highest, lowest, gap }) => {
    const makers = run.generators.filter(({ name }) => name === generator);
    return {
      label: `On ${generator}: the highest judge, ${highest.judge}, minus the lowest, ${lowest.judge}`,
      unit: "points",
      estimate: gap,
      claimed: { above: -BAND_WIDTH, below: BAND_WIDTH },
      published: publishedBand(run.published, { ...filterFor(panel, makers), difficulty, condition }),
      pickedFrom: (judges * (judges - 1)) / 2,
    };
  });
}

type Side = [model: PaperModel, condition: string];

function lift(model: PaperModel, effect: "lowers" | "raises"): Claim {
  return {
    id: `lift-${model}`,
    text: `Ground truth ${effect} the alignment of ${model}.`,
    needs: `${model} as a judge, with and without ground truth`,
    checks: (run) => between(run, [model, "with-gt"], [model, "without-gt"], effect === "lowers" ? NEGATIVE : POSITIVE),
  };
}

function corrupted(model: PaperModel, against: string, inWords: string): Claim {
  return {
    id: `corrupted-${model}`,
    text: `With another record's ground truth, ${model} aligns as it does ${inWords}.`,
    needs: `${model} as a judge, under corrupted-gt and ${against}`,
    checks: (run) => between(run, [model, "corrupted-gt"], [model, against], NEGLIGIBLE),
  };
}

function between(run: RealRun, [firstModel, first]: Side, [secondModel, second]: Side, claimed: Claimed): Check[] {
  const [a, b] = [judgeThatIs(run, firstModel), judgeThatIs(run, secondModel)];
  if (!a || !b || a.kind !== b.kind) return [];
  const generators = liftGenerators(run);
  const { values: difficulties } = run.context.all.table.columns.difficulty;
  const published = gapBetween(
    run.published.filter(({ difficulty }) => difficulties.includes(difficulty)),
    { ...filterFor([a], generators), condition: first },
    { ...filterFor([b], generators), condition: second },
  );
  const sides = a === b ? `${a.name}, ${first} minus ${second}` : `${a.name} minus ${b.name}, ${first}`;
  const label = `${sides}, on ${list(generators.map(({ name }) => name))}`;
  const ofA = verdictsOf(run, { ...a, condition: first }, { generators });
  const ofB = verdictsOf(run, { ...b, condition: second }, { generators });
  return differenceCheck(run, [ofA, ofB], { label, claimed, published });
}

function cautiousGain(run: RealRun, model: PaperModel): Check[] {
  const forms: PaperRubric[] = ["structured-cautious", "structured"];
  const judges = panelOf(run).filter((judge) => forms.every((form) => rubricOf(run, judge, form)));
  return run.generators
    .filter((generator) => generator.model === model)
    .flatMap((generator) => {
      const scope = { condition: "without-gt", generators: [generator], difficulty: "hard" };
      const [cautious, plain] = forms.map((form) => under(run, judges, form, scope)) as [Selection, Selection];
      const label = `${list(judges.map(({ name }) => name))} on ${generator.name}: structured-cautious minus structured`;
      return differenceCheck(run, [cautious, plain], { label, claimed: POSITIVE });
    });
}

function formatGain(run: RealRun): Check[] {
  const judge = judgeThatIs(run, "qwen3-32b");
  if (!judge) return [];
  const generators = run.generators.filter(({ model }) => model === "llama-3.3-70b");
  return run.context.all.table.columns.difficulty.values.flatMap((difficulty) => {
    const scope = { condition: "with-gt", generators, difficulty };
    return differenceCheck(run, [under(run, [judge], "structured", scope), under(run, [judge], "freeform", scope)], {
      label: `${judge.name}, ${difficulty}: structured minus freeform`,
      claimed: POSITIVE,
    });
  });
}

function rubricOf({ context, provenance }: RealRun, { name }: RealJudge, form: PaperRubric): string | undefined {
  const own = rowGroups(context).filter(({ key }) => key.judge === name);
  return rubricOfForm(provenance, form, own);
}

/** These judges' verdicts under one of the paper's rubrics. Pairing averages those on one plan, as it does repeats. */
function under(run: RealRun, judges: RealJudge[], form: PaperRubric, scope: Scope & { condition: string }): Selection {
  const verdicts = judges.flatMap((judge) => {
    const rubric = rubricOf(run, judge, form);
    const { condition } = scope;
    return rubric === undefined ? [] : [...verdictsOf(run, { judge: judge.name, rubric, condition }, scope).verdicts];
  });
  return { table: run.context.all.table, verdicts: Uint32Array.from(verdicts) };
}

function makesNoDifference(setting: "temperature" | "thinking"): Claim {
  return {
    id: setting,
    text: `A judge's ${setting} makes next to no difference to its alignment.`,
    needs: `two judges that are one model and differ only in ${setting}`,
    checks(run): Check[] {
      if (isLeftOut(run.ablations)) return [];
      return run.ablations.rows.flatMap(({ from, to, condition, changes: [change, ...others] }) => {
        const areReal = [from, to].every(({ judge }) => run.judges.some(({ name }) => name === judge));
        if (!areReal || change?.setting !== setting || others.length > 0) return [];
        const [after, before] = [verdictsOf(run, { ...to, condition }), verdictsOf(run, { ...from, condition })];
        const label = `${to.judge} minus ${from.judge}, ${to.rubric}, ${condition}`;
        return differenceCheck(run, [after, before], { label, claimed: NEGLIGIBLE });
      });
    },
  };
}
