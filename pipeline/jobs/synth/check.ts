import { type CostEstimate, likelyCostOf } from "../../engine/cost-estimate.js";
import { chooseRecords } from "../../engine/grid.js";
import { surroundings } from "../../engine/session.js";
import { DEFAULT_SEED } from "../../engine/study.js";
import { readDataset } from "../../formats/dataset.js";
import { InputError } from "../../records/errors.js";
import type { TaskRecord } from "../../records/record.js";
import { countGates, type GateCounts } from "../../synth/gate-counts.js";
import type { PanelSummary } from "../../synth/model/unanimity.js";
import { countCalls, estimateWork } from "./estimate.js";
import { storeBeside } from "./files.js";
import { checkSynthOptions, type SynthModels, type SynthOptions, synthModels } from "./options.js";
import { runPanel } from "./panel.js";
import { type CallFacts, type Work, withWork } from "./session.js";
import { countWorldGates } from "./world-gates.js";

export interface CheckResult extends CallFacts {
  records: number;
  /** Whether every record met every gate, and none failed. The panel has no say in it. */
  passed: boolean;
  gates: GateCounts[];
  panel?: PanelSummary;
}

const MAKING_OPTIONS = {
  count: "--count",
  out: "--out",
  steps: "--steps",
  topologies: "--topology",
  lookAlikes: "--look-alikes",
  catalogues: "--catalogue",
  model: "--model",
  tools: "--tools",
  harden: "--harden",
  tries: "--tries",
  holdout: "--holdout",
} satisfies Partial<Record<keyof SynthOptions, string>>;

/** Puts anyone's records through the gates, which runs their worlds, and a sample of them to the panel if there is one. */
export async function checkRecords(path: string, options: SynthOptions): Promise<CheckResult> {
  const { records, panel, endpoints } = await prepare(path, options);
  const gates = [...countGates(records), ...(await countWorldGates(records, options.signal))];
  const { result, ...calls } = await withWork({ ...options, endpoints, path: storeBeside(path) }, async (work) => {
    const askPanel = (way: Pick<Work, "ask" | "progress">): ReturnType<typeof runPanel> =>
      runPanel(records, { ...options, ...way, panel });
    work.session.expect(async () => likelyCostOf(await countCalls(work.session.asker.replay, askPanel)));
    return panel.length > 0 ? askPanel(work) : null;
  });
  const isWhole = gates.every(({ passed, failed, skipped }) => passed + failed + skipped === records.length);
  if (!isWhole) calls.pending.push("Some worlds were not run. Run the command again.");
  const passed = isWhole && gates.every(({ failed }) => failed === 0);
  return { records: records.length, passed, gates, panel: result ?? undefined, ...calls };
}

export async function estimateCheck(path: string, options: SynthOptions): Promise<CostEstimate> {
  const { records, panel } = await prepare(path, options);
  return estimateWork({ ...options, path: storeBeside(path) }, async ({ ask, progress }) => {
    if (panel.length > 0) await runPanel(records, { ...options, ask, progress, panel });
  });
}

async function prepare(path: string, options: SynthOptions): Promise<SynthModels & { records: TaskRecord[] }> {
  for (const [name, place] of Object.entries(MAKING_OPTIONS)) {
    if (options[name as keyof SynthOptions] === undefined) continue;
    throw new InputError("this is for making records, and --check makes none", {
      place,
      fix: "Remove one of the two.",
    });
  }
  checkSynthOptions({ ...options, limit: undefined });
  const models = synthModels(options);
  const { seed = DEFAULT_SEED } = options;
  const { records } = await readDataset([path], {
    seed,
    skipInvalid: options.skipInvalid,
    warn: surroundings(options).warn,
  });
  if (records.length === 0)
    throw new InputError("no records were found", { place: path, fix: "Name a file that has some." });
  // With a panel, the limit is the size of its sample, and the gates see every record.
  if (models.panel.length > 0) return { ...models, records };
  const chosen = new Set(chooseRecords(records, { seed, limit: options.limit }));
  return { ...models, records: records.filter((record) => chosen.has(record)) };
}
