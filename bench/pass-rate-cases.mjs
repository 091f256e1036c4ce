// Simulated traffic, judged by a judge with known errors, and labelled in each of the ways that pass-rate takes.

export const USUAL = { design: "random", rate: 0.7, sensitivity: 0.95, specificity: 0.7, plans: 1000, labels: 150 };

export const CASES = [
  { name: "Random" },
  { name: "Random, 40 labels", labels: 40 },
  { name: "Random, 400 labels of 500 plans", labels: 400, plans: 500 },
  { name: "Random, true rate 95%, a harsh judge", rate: 0.95, sensitivity: 0.88, specificity: 0.9 },
  { name: "Random, true rate 5%", rate: 0.05, specificity: 0.9 },
  { name: "Random, 10% of bad plans get no verdict", failures: 0.1 },
  { name: "Random, 5 plans a record that err together", perRecord: 5, labels: 300 },
  { name: "Stratified, a hard fifth gets half the labels", design: "stratified" },
  { name: "By verdict", design: "by-verdict" },
  { name: "By class", design: "by-class" },
  {
    name: "By class, true rate 95%, a harsh judge",
    design: "by-class",
    rate: 0.95,
    sensitivity: 0.88,
    specificity: 0.9,
  },
].map((setting) => ({ ...USUAL, ...setting }));

/** Coverage and widths are over the runs that were not refused. */
export function simulate(setting, runs, { estimatePassRate, InputError, seededRandom, shuffled }) {
  const results = [];
  for (let run = 0; run < runs; run++) {
    const random = seededRandom("pass rate", setting.name, run);
    const traffic = shuffled(trafficOf(setting, random), random);
    try {
      results.push(estimatePassRate({ design: setting.design, traffic, labelled: sampleOf(traffic, setting, random) }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  const mean = (figure) => results.reduce((sum, result) => sum + figure(result), 0) / results.length;
  const holds = ({ low, high }) => Number(low <= setting.rate && setting.rate <= high);
  return {
    refused: 1 - results.length / runs,
    covers: mean(({ passRate }) => holds(passRate)),
    rawCovers: mean(({ rawRate }) => holds(rawRate)),
    width: mean(({ passRate }) => passRate.high - passRate.low),
    widthAlone: mean(({ labelsAlone }) => labelsAlone?.high - labelsAlone?.low),
  };
}

export function trafficOf(setting, random) {
  const { plans, perRecord = 1, design, rate } = setting;
  const traffic = [];
  for (let record = 0; record < plans / perRecord; record++) {
    const hard = design === "stratified" && random() < 0.2;
    const chance = design === "stratified" ? rate + (hard ? -0.4 : 0.1) : rate;
    const shared = [random(), random()];
    for (let plan = 0; plan < perRecord; plan++) {
      const [truth, luck] = shared.map((draw) => (random() < 0.8 ? draw : random()));
      const label = truth < chance;
      // The judge is more easily fooled in the hard stratum, so a sample that forgot its weights would be biased.
      const passed = verdictOf(label, hard ? luck * 0.6 : luck, setting, random);
      traffic.push({ record: String(record), hard, label, passed });
    }
  }
  return traffic;
}

function verdictOf(label, luck, { sensitivity, specificity, failures = 0 }, random) {
  if (!label && random() < failures) return null;
  return luck < (label ? sensitivity : 1 - specificity);
}

export function sampleOf(traffic, setting, random) {
  const { design, labels } = setting;
  const first = (plans, count, isWeighted) =>
    plans.slice(0, count).map((plan) => ({ ...plan, weight: isWeighted ? plans.length / count : 1 }));
  const halves = (key) =>
    [true, false].flatMap((side) =>
      first(
        traffic.filter((plan) => plan[key] === side),
        labels / 2,
        key === "hard",
      ),
    );
  if (design === "random") return first(traffic, labels);
  if (design !== "by-class") return halves(design === "stratified" ? "hard" : "passed");
  return Array.from({ length: labels }, (_, at) => {
    const label = at % 2 === 0;
    return { record: `gathered ${at}`, label, weight: 1, passed: verdictOf(label, random(), setting, random) };
  });
}
