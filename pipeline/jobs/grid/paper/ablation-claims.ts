import { list } from "../../../records/phrases.js";
import { isLeftOut } from "../../../table/context.js";
import { rowGroups } from "../../../table/groups.js";
import type { Selection } from "../../../table/select.js";
import { type Cast, type Entrant, entrantOf, panelOf, rubricOfForm, type Scope, verdictsOf } from "./cast.js";
import type { Check } from "./checks.js";
import { type Claim, differenceCheck, NEGLIGIBLE, POSITIVE } from "./claim.js";
import type { PaperModel } from "./models.js";
import type { PaperRubric } from "./provenance.js";

export const ABLATION_CLAIMS: Claim[] = [
  {
    id: "default-score",
    text: "For the two weakest generators, answering 0.5 when unsure raises alignment on hard queries without ground truth.",
    needs: "structured and structured-cautious without ground truth, on hard plans of smollm3-3b or llama-3.1-8b",
    checks: (cast) => (["smollm3-3b", "llama-3.1-8b"] as const).flatMap((model) => cautiousGain(cast, model)),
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

function cautiousGain(cast: Cast, model: PaperModel): Check[] {
  const forms: PaperRubric[] = ["structured-cautious", "structured"];
  const judges = panelOf(cast).filter((judge) => forms.every((form) => rubricOf(cast, judge, form)));
  return cast.generators
    .filter((generator) => generator.model === model)
    .flatMap((generator) => {
      const scope = { condition: "without-gt", generators: [generator], difficulty: "hard" };
      return differenceCheck(
        cast,
        [under(cast, judges, "structured-cautious", scope), under(cast, judges, "structured", scope)],
        {
          label: `${list(judges.map(({ name }) => name))} on ${generator.name}: structured-cautious minus structured`,
          claimed: POSITIVE,
        },
      );
    });
}

function formatGain(cast: Cast): Check[] {
  const judge = entrantOf(cast, "qwen3-32b");
  if (!judge) return [];
  const generators = cast.generators.filter(({ model }) => model === "llama-3.3-70b");
  return cast.context.all.table.columns.difficulty.values.flatMap((difficulty) => {
    const scope = { condition: "with-gt", generators, difficulty };
    return differenceCheck(cast, [under(cast, [judge], "structured", scope), under(cast, [judge], "freeform", scope)], {
      label: `${judge.name}, ${difficulty}: structured minus freeform`,
      claimed: POSITIVE,
    });
  });
}

function rubricOf({ context, provenance }: Cast, { name }: Entrant, form: PaperRubric): string | undefined {
  const own = rowGroups(context).filter(({ key }) => key.judge === name);
  return rubricOfForm(provenance, form, own);
}

/** Several judges' verdicts on one plan are averaged when sides are paired, as repeats are. */
function under(cast: Cast, judges: Entrant[], form: PaperRubric, scope: Scope & { condition: string }): Selection {
  const verdicts = judges.flatMap((judge) => {
    const rubric = rubricOf(cast, judge, form);
    const { condition } = scope;
    return rubric === undefined ? [] : [...verdictsOf(cast, { judge: judge.name, rubric, condition }, scope).verdicts];
  });
  return { table: cast.context.all.table, verdicts: Uint32Array.from(verdicts) };
}

function makesNoDifference(setting: "temperature" | "thinking"): Claim {
  return {
    id: setting,
    text: `A judge's ${setting} makes next to no difference to its alignment.`,
    needs: `two judges that are one model and differ only in ${setting}`,
    checks(cast): Check[] {
      if (isLeftOut(cast.ablations)) return [];
      return cast.ablations.rows.flatMap(({ from, to, condition, changes: [change, ...others] }) => {
        const areReal = [from, to].every(({ judge }) => cast.judges.some(({ name }) => name === judge));
        if (!areReal || change?.setting !== setting || others.length > 0) return [];
        return differenceCheck(
          cast,
          [verdictsOf(cast, { ...to, condition }), verdictsOf(cast, { ...from, condition })],
          {
            label: `${to.judge} minus ${from.judge}, ${to.rubric}, ${condition}`,
            claimed: NEGLIGIBLE,
          },
        );
      });
    },
  };
}
