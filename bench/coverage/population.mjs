// A simulated population of records, small enough in kind that its true figures can be summed exactly.
// Nothing here uses the code under test.

/** A record's kind sets how often its plans are faulty and how often judges slip on them, which clusters its verdicts. */
const KINDS = [
  { share: 0.6, faulty: 0.2, slips: 0.3 },
  { share: 0.3, faulty: 0.5, slips: 1.4 },
  { share: 0.1, faulty: 0.7, slips: 4 },
];

export const METRICS = 4;
export const LEVELS = [0, 0.5, 1];
const MOST_PLANS = 5;

const CORRECT = [1, 1, 1, 1];
const FAULTS = [
  [1, 0.5, 1, 1],
  [1, 1, 0, 1],
  [0, 1, 0.5, 0.5],
  [0.5, 0, 0, 0.5],
  [0, 0, 0, 0],
];

/** The rival judge slips this much less often, and on half of the plans it shares the first judge's luck. */
const RIVAL_SLIPS = 0.8;

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const MEAN_FAULT = 1 - mean(FAULTS.flat());

const FAULTY = sum(KINDS.map(({ share, faulty }) => share * faulty));

/** A judge that slips passes a faulty plan, or gives a correct one the scores of a fault. Else it is exactly right. */
export function population({ alignment, faulty }) {
  const slipRate = (1 - alignment) / MEAN_FAULT;
  const kinds = KINDS.map((kind) => ({ ...kind, faulty: (kind.faulty * faulty) / FAULTY }));
  return {
    truth: trueFigures(kinds, slipRate),
    draw: (records, random) => drawPlans(records, { kinds, slipRate }, random),
  };
}

function drawPlans(records, { kinds, slipRate }, random) {
  const plans = [];
  for (let record = 0; record < records; record++) {
    const kind = kindAt(kinds, random());
    for (let left = 1 + Math.floor(random() * MOST_PLANS); left > 0; left--) {
      const fault = FAULTS[Math.floor(random() * FAULTS.length)];
      const faulty = random() < kind.faulty;
      const [reference, slipped] = faulty ? [fault, CORRECT] : [CORRECT, fault];
      const luck = random();
      const rivalLuck = random() < 0.5 ? luck : random();
      const scores = luck < slipRate * kind.slips ? slipped : reference;
      const rival = rivalLuck < RIVAL_SLIPS * slipRate * kind.slips ? slipped : reference;
      plans.push({ record, faulty, flagged: scores !== CORRECT, reference, scores, rival });
    }
  }
  return plans;
}

function kindAt(kinds, position) {
  let below = 0;
  for (const kind of kinds) {
    below += kind.share;
    if (position < below) return kind;
  }
  return kinds.at(-1);
}

/** Every way that one score can come out, with its chance. */
function outcomes(kinds, slipRate) {
  return kinds.flatMap(({ share, faulty, slips }) =>
    FAULTS.flat().flatMap((lowered) => {
      const [chance, slip] = [share / FAULTS.flat().length, slipRate * slips];
      return [
        { chance: chance * faulty * slip, faulty: true, flagged: false, reference: lowered, score: 1 },
        { chance: chance * faulty * (1 - slip), faulty: true, flagged: true, reference: lowered, score: lowered },
        { chance: chance * (1 - faulty) * slip, faulty: false, flagged: true, reference: 1, score: lowered },
        { chance: chance * (1 - faulty) * (1 - slip), faulty: false, flagged: false, reference: 1, score: 1 },
      ];
    }),
  );
}

function trueFigures(kinds, slipRate) {
  const expected = (of, rate = slipRate) =>
    sum(outcomes(kinds, rate).map((outcome) => outcome.chance * Number(of(outcome))));
  const closeness = ({ score, reference }) => 1 - Math.abs(score - reference);
  const agreement = expected(({ score, reference }) => score === reference);
  const byChance = sum(
    LEVELS.map((level) => expected(({ score }) => score === level) * expected(({ reference }) => reference === level)),
  );
  const detection = expected(({ faulty, flagged }) => faulty && flagged) / expected(({ faulty }) => faulty);
  const falseAlarms = expected(({ faulty, flagged }) => !faulty && flagged) / expected(({ faulty }) => !faulty);
  return {
    alignment: expected(closeness),
    difference: expected(closeness, RIVAL_SLIPS * slipRate) - expected(closeness),
    kappa: (agreement - byChance) / (1 - byChance),
    agreement,
    detection,
    falseAlarms,
    balancedAccuracy: (detection + 1 - falseAlarms) / 2,
  };
}
