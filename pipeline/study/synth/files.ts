import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { recordToJson } from "../../formats/own-files.js";
import { replaceFile, writeJsonLines } from "../../formats/write-file.js";
import { InputError, type Warn } from "../../records/errors.js";
import type { TaskRecord } from "../../records/record.js";
import { renderMarkdown } from "../../report/markdown.js";
import { type DatasetFacts, datasetCard } from "../../report/synth/dataset-card.js";
import { splitHoldout } from "../../synth/holdout.js";
import { STORE_FILE } from "../run-folder.js";
import type { SynthOptions } from "./options.js";

const DEFAULT_OUT = "records.jsonl";

export interface SynthFiles {
  records: string;
  card: string;
  holdout?: string;
}

/** `sets/a.jsonl` and `card.md` give `sets/a.card.md`. */
function beside(path: string, ending: string): string {
  return `${path.replace(/(\.(jsonl|ndjson|json|ya?ml)(\.gz)?|[\\/]+)$/i, "")}.${ending}`;
}

export function storeBeside(path: string = DEFAULT_OUT): string {
  return beside(path, STORE_FILE);
}

/** Where the output will go. What would stop it or lose a file is found here, before any call is paid for. */
export function synthFiles({ out, holdout, tools, catalogues = [] }: SynthOptions): SynthFiles {
  const records = out ?? DEFAULT_OUT;
  const files = {
    records,
    card: beside(records, "card.md"),
    ...(holdout !== undefined && { holdout: beside(records, "holdout.jsonl") }),
  };
  const inputs = [tools ?? [], catalogues].flat().map((path) => resolve(path));
  const fix = "Name another file with --out.";
  for (const place of Object.values(files)) {
    if (/[\\/]$/.test(place) || (existsSync(place) && statSync(place).isDirectory())) {
      throw new InputError("this is a folder", { place, fix });
    }
    if (inputs.includes(resolve(place))) throw new InputError("this is one of the inputs", { place, fix });
  }
  if (out === undefined && existsSync(records) && !existsSync(files.card)) {
    throw new InputError("exists already, and has no dataset card to show that it was synthesized", {
      place: records,
      fix: `${fix} To replace it, give --out ${records}.`,
    });
  }
  return files;
}

/** Writes the records and their card, and gives what the card says. */
export function writeDataset(
  records: TaskRecord[],
  facts: DatasetFacts,
  { files, share = 0, warn }: { files: SynthFiles; share?: number; warn: Warn },
): DatasetFacts {
  const { open, heldOut } = splitHoldout(records, share);
  const allFacts = { ...facts, ...(files.holdout && { holdout: { share, records: heldOut.length } }) };
  writeJsonLines(files.records, open, recordToJson);
  if (files.holdout) writeJsonLines(files.holdout, heldOut, recordToJson);
  replaceFile(files.card, renderMarkdown(datasetCard(allFacts)));

  const earlier = beside(files.records, "holdout.jsonl");
  if (!files.holdout && existsSync(earlier)) {
    warn(`${earlier} is from an earlier run, and its records may now be in ${files.records} too.`);
  }
  if (files.holdout && Math.min(open.length, heldOut.length) === 0) {
    warn(`No record fell to ${open.length === 0 ? files.records : files.holdout}. Raise --count, or change --holdout.`);
  }
  return allFacts;
}
