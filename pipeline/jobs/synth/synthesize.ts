import { surroundings } from "../../engine/session.js";
import { distributionsOf } from "../../synth/distributions.js";
import { DeadEnd } from "../../synth/model/author.js";
import type { DatasetFacts } from "./dataset-card.js";
import { likelySynthesisCost } from "./estimate.js";
import { type SynthFiles, storeBeside, synthFiles, writeDataset } from "./files.js";
import { makeByModel, makeOffline, prepareWriting } from "./make.js";
import { checkSynthOptions, type SynthOptions, synthModels } from "./options.js";
import { harden, runPanel } from "./screening.js";
import { type CallFacts, withWork } from "./session.js";

interface SynthResult extends CallFacts {
  /** What the dataset card says. Null while work is pending, and then no file is written. */
  dataset: DatasetFacts | null;
  files: SynthFiles | null;
}

/** Makes records, or resumes making them, and writes them with a dataset card. */
export async function synthesize(options: SynthOptions = {}): Promise<SynthResult> {
  checkSynthOptions(options);
  const { writer, hardener, panel, endpoints } = synthModels(options);
  const files = synthFiles(options);
  const source = writer ? await prepareWriting(writer, options) : makeOffline(options);

  const { result, ...calls } = await withWork(
    { ...options, endpoints, path: storeBeside(options.out) },
    async (work) => {
      const { session } = work;
      session.expect(() => likelySynthesisCost(source, { ...options, hardener, panel }, session.asker.replay));
      const made = "briefs" in source ? await makeByModel(source, work) : source;
      if (!made) return undefined;
      const kept = hardener
        ? await harden(made.records, hardener, work)
        : { records: made.records, hardening: undefined };
      if (!kept) return undefined;
      const { records, hardening } = kept;
      if (records.length === 0) {
        throw new DeadEnd(`${hardening?.generator} solved all ${made.records.length} records, so none is left`, {
          place: "--harden",
          fix: "Raise --count, --steps, --look-alikes or --tries.",
        });
      }
      const checked = panel.length > 0 ? await runPanel(records, { ...options, ...work, panel }) : undefined;
      if (panel.length > 0 && !checked) return undefined;
      const facts = { making: made.making, distributions: distributionsOf(records), hardening, panel: checked };
      return writeDataset(records, facts, { files, share: options.holdout, warn: surroundings(options).warn });
    },
  );
  return { dataset: result ?? null, files: result ? files : null, ...calls };
}
