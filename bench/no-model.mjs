// Puts judges that understand nothing through the default audit's gate, on the conversations of each of 20 seeds:
// node bench/no-model.mjs [seeds]. It exits with 1 unless every one of those audits fails.
import { shortcutsKind } from "../dist/judging/shortcuts-judge.js";
import { probeNamed } from "../dist/probes/all-probes.js";
import { GROUPS } from "../dist/probes/probe.js";
import { auditor } from "./decisions-harness.mjs";

const SEEDS = Number(process.argv[2] ?? 20);
/** The first round has one case of each probe, and every audit draws it, so its figures do not depend on the judge. */
const isInFirstRound = ({ step }) => step === 0;

async function script(name) {
  const { default: judge } = await import(`./judges/${name}`);
  return [name, { assess: async ({ view }) => ({ scores: [{ score: Number((await judge(view)).pass) }] }) }];
}

const JUDGES = [
  ["rules:shortcuts", shortcutsKind.build({ name: "rules:shortcuts" })[0]],
  ...(await Promise.all(["calls-only.mjs", "words-only.mjs", "parser.mjs"].map(script))),
];

const audits = JUDGES.map(() => []);
for (let seed = 1; seed <= SEEDS; seed++) {
  const audit = await auditor({ recordSeed: seed });
  for (const [at, [, judge]] of JUDGES.entries()) audits[at].push(await audit(judge));
}

const flagged = (answers) =>
  `${Math.round((100 * answers.filter(({ isFlagged }) => isFlagged).length) / answers.length)}%`;
console.log("Detection and false alarms in each group, over the first round of every seed.\n");
console.log(`| Judge | Audits failed | ${GROUPS.join(" | ")} |\n|---|${"--:|".repeat(GROUPS.length + 1)}`);
for (const [at, [name]] of JUDGES.entries()) {
  const answers = audits[at].flatMap((audit) => audit.answers.filter(isInFirstRound));
  const rates = GROUPS.map((group) => {
    const own = answers.filter(({ probe }) => probeNamed(probe).group === group);
    return [true, false].map((side) => flagged(own.filter(({ isFaulty }) => isFaulty === side))).join(" and ");
  });
  const fails = audits[at].filter(({ decision }) => decision === "fail").length;
  if (fails < SEEDS) process.exitCode = 1;
  console.log(`| ${[`\`${name}\``, `${fails} of ${SEEDS}`, ...rates].join(" | ")} |`);
}
