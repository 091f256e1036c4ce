import { InputError } from "../../records/errors.js";
import { count } from "../../records/phrases.js";
import type { Evidence, Judged, Labelled, StatedSample } from "./analysis/evidence.js";
import type { VerdictSource } from "./source.js";

interface Joined {
  evidence: Evidence;
  notes: string[];
}

/** Joins verdicts and labels by the way that the sample was drawn, which is known or stated and never guessed. */
export function evidenceOf(source: VerdictSource, stated: StatedSample | undefined): Joined {
  const { verdicts, labels, strata } = source;
  if (labels.size === 0)
    return { evidence: { design: "random", traffic: [...verdicts.values()], labelled: [] }, notes: [] };
  if (strata) {
    if (stated === undefined || (stated === "random" && strata.length === 1)) return drawnSample(source, strata);
    throw new InputError('"voirdire label" drew this sample, and the run knows how', {
      place: "--sample",
      fix: "Remove it.",
    });
  }
  if (stated) return statedSample(source, stated);
  throw new InputError("the correction depends on how the labelled plans were chosen, and nothing here says", {
    fix: "Give --sample random (from the traffic), by-verdict (at random among the judge's passes, and among its fails) or by-class (so many true passes, so many true fails).",
  });
}

function statedSample(source: VerdictSource, design: StatedSample): Joined {
  const { verdicts, labels, outside, isOneTable } = source;
  const labelled = [...labels].map(([item, label]): Labelled => {
    const judged = verdicts.get(item) ?? outside?.get(item);
    if (judged) return { ...judged, label, weight: 1 };
    throw new InputError(`the labelled item "${item}" has no verdict of this judge`, {
      fix: "Check that both files spell it alike, or give its score beside its label.",
    });
  });
  const traffic = new Map(verdicts);
  const notes: string[] = [];
  if (design === "random") {
    // A random sample of the traffic is traffic too.
    for (const [item, judged] of outside ?? []) if (labels.has(item)) traffic.set(item, judged);
  }
  if (design === "by-class" && isOneTable) {
    for (const item of labels.keys()) traffic.delete(item);
    notes.push("Plans gathered by class are not like the traffic, so only the rows without a label count as traffic.");
  }
  if (traffic.size === 0) {
    throw new InputError("every row has a label, so there is no traffic", { fix: "Add the judge's other verdicts." });
  }
  return { evidence: { design, traffic: [...traffic.values()], labelled }, notes };
}

/** Weights come from the labels that there are, so a sample that is half done is still weighted rightly. */
function drawnSample({ verdicts, labels }: VerdictSource, strata: NonNullable<VerdictSource["strata"]>): Joined {
  const reached = new Set<string>();
  let waiting = 0;
  const labelled = strata.flatMap(({ items, drawn }) => {
    const judged = items.filter((item) => verdicts.has(item));
    const sample = items.slice(0, drawn).filter((item) => verdicts.has(item));
    const done = sample.filter((item) => labels.has(item));
    waiting += sample.length - done.length;
    if (done.length > 0) for (const item of judged) reached.add(item);
    const weight = judged.length / done.length;
    return done.map((item) => ({ ...(verdicts.get(item) as Judged), label: labels.get(item) ?? null, weight }));
  });
  const traffic = [...verdicts].map(([item, judged]) => ({ ...judged, unsampled: !reached.has(item) }));
  const unused = labels.size - labelled.length;
  const notes = [
    ...(waiting > 0 ? [`Still to be labelled: ${count(waiting, "plan")} of the sample.`] : []),
    ...(unused > 0
      ? [`Left out: the labels of ${count(unused, "plan")} outside the drawn sample, or not judged.`]
      : []),
  ];
  return { evidence: { design: strata.length > 1 ? "stratified" : "random", traffic, labelled }, notes };
}
