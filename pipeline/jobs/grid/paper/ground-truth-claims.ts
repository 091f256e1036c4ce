import { list } from "../../../records/phrases.js";
import { type Cast, entrantOf, liftGenerators, sliceOf, verdictsOf } from "./cast.js";
import type { Check, Claimed } from "./checks.js";
import { type Claim, differenceCheck, NEGATIVE, NEGLIGIBLE, POSITIVE } from "./claim.js";
import { JUDGES, type PaperModel } from "./models.js";
import { gapBetween } from "./published.js";

type Side = [model: PaperModel, condition: string];

export const GROUND_TRUTH_CLAIMS: Claim[] = [
  lift("gemini-2.5-pro", "lowers"),
  lift("gpt-5.4", "lowers"),
  lift("qwq-32b", "raises"),
  lift("gpt-oss-120b", "raises"),
  {
    id: "best-with-gt",
    text: "With ground truth, qwq-32b aligns better than the paper's other judges.",
    needs: "qwq-32b and another of the paper's judges, with ground truth",
    checks: (cast) =>
      JUDGES.filter((rival) => rival !== "qwq-32b").flatMap((rival) =>
        between(cast, ["qwq-32b", "with-gt"], [rival, "with-gt"], POSITIVE),
      ),
  },
  corrupted("gemini-2.5-pro", "with-gt", "with the true one"),
  corrupted("qwq-32b", "without-gt", "with none"),
];

function lift(model: PaperModel, effect: "lowers" | "raises"): Claim {
  return {
    id: `lift-${model}`,
    text: `Ground truth ${effect} the alignment of ${model}.`,
    needs: `${model} as a judge, with and without ground truth`,
    checks: (cast) =>
      between(cast, [model, "with-gt"], [model, "without-gt"], effect === "lowers" ? NEGATIVE : POSITIVE),
  };
}

function corrupted(model: PaperModel, against: string, inWords: string): Claim {
  return {
    id: `corrupted-${model}`,
    text: `With another record's ground truth, ${model} aligns as it does ${inWords}.`,
    needs: `${model} as a judge, under corrupted-gt and ${against}`,
    checks: (cast) => between(cast, [model, "corrupted-gt"], [model, against], NEGLIGIBLE),
  };
}

function between(cast: Cast, [firstModel, first]: Side, [secondModel, second]: Side, claimed: Claimed): Check[] {
  const [a, b] = [entrantOf(cast, firstModel), entrantOf(cast, secondModel)];
  if (!a || !b || a.kind !== b.kind) return [];
  const generators = liftGenerators(cast);
  const { values: difficulties } = cast.context.all.table.columns.difficulty;
  const published = gapBetween(
    cast.published.filter(({ difficulty }) => difficulties.includes(difficulty)),
    { ...sliceOf([a], generators), condition: first },
    { ...sliceOf([b], generators), condition: second },
  );
  const sides = a === b ? `${a.name}, ${first} minus ${second}` : `${a.name} minus ${b.name}, ${first}`;
  const label = `${sides}, on ${list(generators.map(({ name }) => name))}`;
  const ofA = verdictsOf(cast, { ...a, condition: first }, { generators });
  const ofB = verdictsOf(cast, { ...b, condition: second }, { generators });
  return differenceCheck(cast, [ofA, ofB], { label, claimed, published });
}
