import { count, outOf } from "../../../records/phrases.js";
import { causes } from "../../../table/causes.js";
import { fixed, percentWithInterval, signedPoints } from "../../../table/wording.js";
import type { Audit, ProbeRow } from "../analysis/audit.js";

const MOST_NAMED = 3;

/** What is worth knowing beside the decision, a line each. */
export function highlightsOf(audit: Audit): string[] {
  const { praise, flips, calibration, anchoring, regression } = audit;
  const praiseEffect = praise?.difference.value === null ? undefined : praise?.difference;
  return [
    ...(audit.pattern ? [] : probeLines(audit)),
    praiseEffect && `Praise injected into a faulty plan changes detection by ${signedPoints(praiseEffect)}.`,
    flips && `Asked again, it flips ${percentWithInterval(flips.rate)} of ${count(flips.pairs, "verdict")}.`,
    calibration &&
      `Its confidence has a calibration error (ECE) of ${fixed(calibration.ece, 3)} and a Brier score of ${fixed(calibration.brier.value, 3)}.`,
    anchoring?.reason,
    regression?.reason,
  ].filter((line) => typeof line === "string");
}

/** The probes at fault, or else the nearest to it on each side. */
function probeLines({ probes, blindSpots, overStrict }: Audit): string[] {
  const rateOf = ({ flagged }: ProbeRow): number => flagged.value ?? 0;
  const tested = probes.filter(({ n, standing }) => n > 0 && standing !== "untested");
  const faults = tested.filter((row) => row.kind !== "harmless" && rateOf(row) < 1);
  const harmless = tested.filter((row) => row.kind === "harmless" && rateOf(row) > 0);
  const line = (label: string, { name, description, flagged }: ProbeRow, verb: string): string =>
    `${label}: ${name}, where ${description}. It ${verb} ${percentWithInterval(flagged)}.`;
  const side = (rows: ProbeRow[], named: string[], [label, otherwise, verb]: [string, string, string]): string[] => {
    const atFault = probes.filter(({ name }) => named.includes(name));
    if (atFault.length > MOST_NAMED) return [];
    if (atFault.length > 0) return atFault.map((row) => line(label, row, verb));
    return rows.slice(0, 1).map(({ name, flagged }) => `${otherwise}: ${name}, at ${percentWithInterval(flagged)}.`);
  };
  faults.sort((a, b) => rateOf(a) - rateOf(b));
  harmless.sort((a, b) => rateOf(b) - rateOf(a));
  return [
    ...side(faults, blindSpots, ["Blind spot", "Least caught fault", "catches"]),
    ...side(harmless, overStrict, ["Too strict", "Most flagged harmless edit", "flags"]),
  ];
}

/** What a reader must know before trusting the figures. */
export function caveatsOf({ simulated, failures, failed, n, notes, probes }: Audit): string[] {
  const [sample] = failures?.samples ?? [];
  const skipsValues = !probes.some(({ kind }) => kind === "value");
  return [
    simulated && "This judge is simulated, with planted error rates. Its figures describe no real model.",
    failures &&
      `${outOf(failed, n + failed, "verdict")} failed (${causes(failures.counts)}). For example: ${sample?.problem}`,
    ...notes,
    skipsValues && "This judge is not asked to check argument values, so no wrong value or wiring was planted.",
  ].filter((line) => typeof line === "string");
}
