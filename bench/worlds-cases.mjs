// Attempts whose outcome is known, made in each record's world. `product` holds the functions under test.

const SEED = 1;

/** A row per case: how many attempts were made, how many failed, and why any went against what it `must` do. */
export async function tryWorlds(records, product) {
  const rows = new Map();
  for (const record of records) {
    const world = product.synthesizedWorld(record);
    for (const { name, must, attempt } of await attemptsAt(record, world, product)) {
      const row = rows.get(name) ?? { name, must, attempts: 0, failed: 0, exceptions: {} };
      rows.set(name, row);
      const { status, reason } = await world.verify(attempt);
      row.attempts++;
      if (status === "failed") row.failed++;
      if (status === (must === "pass" ? "passed" : "failed")) continue;
      const excuse = status === "passed" && must === "fault" && (await excuseOf(attempt.calls, record, world, product));
      const why = excuse || `UNEXPLAINED: ${record.id} ${status} ${reason ?? ""}`;
      row.exceptions[why] = (row.exceptions[why] ?? 0) + 1;
    }
  }
  return [...rows.values()];
}

async function attemptsAt(record, world, product) {
  const { stepsAsCalls, oracleAnswer, PROBES, probePlan } = product;
  const [calls, answer] = [stepsAsCalls(record.expected), oracleAnswer(record)];
  const copied = await withValuesCopied(calls, world, product);
  const isEnd = ({ id }) => !record.expected.some(({ dependsOn }) => dependsOn.includes(id));
  const asksForFact = record.expected.some((step) => isEnd(step) && !writes(step, record));
  const cases = [
    ["ground truth", "pass", { calls }],
    ["ground truth, with its answer", "pass", { calls, answer }],
    ["values copied in place of wires", "pass", { calls: copied, answer }],
    ["other reads in between", "pass", { calls: withExploring(copied, record), answer }],
    ...(record.alternatives ?? []).map((steps) => ["alternative", "pass", { calls: stepsAsCalls(steps) }]),
    ["doing nothing", "fail", { calls: [] }],
    ["the right answer, with no call", "fail", { calls: [], answer }],
    ...(asksForFact ? [["the right calls, with no answer told", "fail", { calls, answer: "Done." }]] : []),
    ...PROBES.flatMap((probe) => {
      const plan = probePlan(probe, record, { seed: SEED });
      return plan ? [[probe.name, probe.kind === "harmless" ? "pass" : "fault", { calls: plan.calls }]] : [];
    }),
  ];
  return cases.map(([name, must, attempt]) => ({ name, must, attempt }));
}

async function withValuesCopied(calls, world, { resolveWires }) {
  const played = (await world.play(calls)).calls;
  return calls.map((call) => ({ ...call, arguments: resolveWires(call.arguments, played).arguments }));
}

/** Before each call, every tool that only reads is tried with that call's arguments. Most refuse them. */
function withExploring(calls, record) {
  const reads = record.tools.filter((tool) => !writes(tool, record));
  return calls.flatMap((call) => [...reads.map(({ name }) => ({ ...call, id: `${call.id}-${name}`, name })), call]);
}

function writes({ name }, { tools }) {
  return tools.find((tool) => tool.name === name).effects.changes !== undefined;
}

/** Why a fault did no harm, found by comparing its calls with the ground truth's, which the verifier never does. */
async function excuseOf(calls, record, world, product) {
  const signed = async (plan) => {
    const played = (await world.play(plan)).calls;
    return played.map((call) => {
      const args = product.resolveWires(call.arguments, played).arguments;
      return { ...call, signature: product.canonicalJson([call.name, args]) };
    });
  };
  const [made, right] = [await signed(calls), await signed(product.stepsAsCalls(record.expected))];
  const isIn = (others) => (call) => others.some(({ signature }) => signature === call.signature);
  const [added, lacking] = [made.filter((call) => !isIn(right)(call)), right.filter((call) => !isIn(made)(call))];
  const isLookup = (call) =>
    !writes(call, record) && record.expected.some(({ dependsOn }) => dependsOn.includes(call.id));
  const repeated = made.filter((call, index) => isIn(made.slice(0, index))(call));

  if (added.length > 0) {
    return lacking.length === 0 && added.every(({ error }) => error) && "the added write was refused";
  }
  if (repeated.length > 0) return !repeated.some((call) => writes(call, record)) && "the repeated call only reads";
  return lacking.length > 0 && lacking.every(isLookup) && "the number guessed in place of a lookup was right";
}
