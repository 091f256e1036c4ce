import { list } from "../../../records/phrases.js";
import { isLeftOut } from "../../../table/context.js";
import { having } from "../../../table/select.js";
import { difficultyDrop } from "../analysis/difficulty-drop.js";
import { judgeBand } from "../analysis/judge-band.js";
import { type Cast, type Entrant, narrowed, panelOf, sliceOf, verdictsOf } from "./cast.js";
import type { Check } from "./checks.js";
import { type Claim, differenceCheck, POSITIVE } from "./claim.js";
import { gapBetween, publishedBand, publishedDrop } from "./published.js";

const CONDITIONS = ["with-gt", "without-gt"];
const STEPS = [
  ["easy", "medium"],
  ["medium", "hard"],
] as const;
/** The width of the paper's 77-82%. Where its band lies depends on the generator. */
const BAND_WIDTH = 0.05;

export const DIFFICULTY_CLAIMS: Claim[] = [
  {
    id: "monotone-fall",
    text: "Alignment falls from easy to medium to hard, for every judge on every generator.",
    needs: "verdicts on easy, medium and hard queries",
    checks: (cast) =>
      panelOf(cast).flatMap((judge) => CONDITIONS.flatMap((condition) => falls(cast, judge, condition))),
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
];

function falls(cast: Cast, judge: Entrant, condition: string): Check[] {
  return cast.generators.flatMap((generator) => {
    const own = verdictsOf(cast, { ...judge, condition }, { generators: [generator] });
    const slice = { ...sliceOf([judge], [generator]), condition };
    const checks = STEPS.flatMap(([from, to]) =>
      differenceCheck(cast, [having(own, "difficulty", from), having(own, "difficulty", to)], {
        label: `${judge.name} on ${generator.name}, ${condition}: ${from} minus ${to}`,
        claimed: POSITIVE,
        published: gapBetween(cast.published, { ...slice, difficulty: from }, { ...slice, difficulty: to }),
        pairOn: "record",
      }),
    );
    return checks.length === STEPS.length ? checks : [];
  });
}

function dropRatio(cast: Cast): Check[] {
  const panel = panelOf(cast);
  const drops = difficultyDrop(narrowed(cast, panel, { conditions: CONDITIONS }));
  const [together] = isLeftOut(drops) ? [] : drops.ratios;
  if (!together) return [];
  const judges = panel.filter(({ name }) => together.judges.some(({ judge }) => judge === name));
  const slice = sliceOf(judges, cast.generators);
  const [shown, unaided] = CONDITIONS.map((condition) => publishedDrop(cast.published, { ...slice, condition }));
  const label = `${list(judges.map(({ name }) => name))}: the drop without ground truth over the drop with it`;
  const published = shown && unaided ? unaided / shown : null;
  return [{ label, unit: "ratio", estimate: together.ratio, claimed: { above: 1 }, published }];
}

function bands(cast: Cast): Check[] {
  const panel = panelOf(cast);
  const found = judgeBand(narrowed(cast, panel, { conditions: ["without-gt"], difficulty: "hard" }));
  if (isLeftOut(found)) return [];
  return found.rows.map(({ generator, difficulty, condition, judges, highest, lowest, gap }) => {
    const makers = cast.generators.filter(({ name }) => name === generator);
    return {
      label: `On ${generator}: the highest judge, ${highest.judge}, minus the lowest, ${lowest.judge}`,
      unit: "points",
      estimate: gap,
      claimed: { above: -BAND_WIDTH, below: BAND_WIDTH },
      published: publishedBand(cast.published, { ...sliceOf(panel, makers), difficulty, condition }),
      pickedFrom: (judges * (judges - 1)) / 2,
    };
  });
}
