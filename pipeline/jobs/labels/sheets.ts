import { requireNewFile } from "../../engine/output.js";
import { readLabelTable, writeLabelSheet } from "../../formats/label-sheet.js";
import type { JudgeView } from "../../judging/judge.js";
import { InputError, type Warn } from "../../records/errors.js";
import { count } from "../../records/phrases.js";
import type { Call } from "../../records/plan.js";
import { type GivenAnswer, keyOf, type Labelling, type Saved } from "./labelling.js";

const FAULTS_SHOWN = 20;

export interface ExportOptions {
  annotator?: string;
  showGroundTruth?: boolean;
}

export interface ImportOptions {
  /** Of the rows that name none. */
  annotator?: string;
  skipInvalid?: boolean;
  warn: Warn;
}

export interface Imported extends Saved {
  blank: number;
  skipped: number;
}

/** Writes the sample as a blind sheet, with the annotator's own labels so far. Returns the number of its rows. */
export async function exportSheet(
  labelling: Labelling,
  path: string,
  { annotator, showGroundTruth = false }: ExportOptions,
): Promise<number> {
  requireNewFile(path, "It may hold labels. Choose another name, or remove it.");
  const exportedAt = new Date().toISOString();
  const answers = annotator === undefined ? undefined : labelling.answersOf(annotator);
  const simulatedRun = [...labelling.plans.values()].some(({ plan }) => plan.simulated) ? "true" : "";
  const rows = [...labelling.queue()].map(([id, item]) => ({
    id,
    annotator: annotator ?? "",
    answer: answers?.get(item),
    shown: { ...asText(labelling.view(item, { showGroundTruth })), simulatedRun },
  }));
  await writeLabelSheet(path, rows, exportedAt);
  return rows.length;
}

function asText({ query, messages = [], calls, groundTruth, tools }: JudgeView): Record<string, string> {
  const turns = messages.map(({ role, content, calls: made = [] }) =>
    [`${role}: ${content}`, ...made.map(callText)].join("\n"),
  );
  const described = tools.map(
    ({ name, description = "", parameters = {} }) => `${name}: ${description} ${JSON.stringify(parameters)}`,
  );
  return {
    query,
    conversation: turns.join("\n\n"),
    calls: callsText(calls),
    groundTruth: groundTruth ? callsText(groundTruth) : "",
    tools: described.join("\n"),
  };
}

function callsText(calls: Call[]): string {
  return calls.map(callText).join("\n") || "No calls";
}

function callText({ id, name, arguments: given, output, error }: Call): string {
  const gave = output === undefined ? "" : ` gave ${JSON.stringify(output)}`;
  return `${id}: ${name}(${JSON.stringify(given)})${gave}${error === undefined ? "" : ` failed: ${error}`}`;
}

/** Reads the whole table before it saves anything, so a fault leaves the store as it was. */
export async function importSheet(labelling: Labelling, path: string, options: ImportOptions): Promise<Imported> {
  const items = new Map([...labelling.plans.keys()].map((item) => [labelling.idOf(item), item]));
  const answers = new Map<string, GivenAnswer & { line: number }>();
  const faults: string[] = [];
  const onInvalid = ({ message }: InputError): void => void faults.push(message);
  const blank = await readLabelTable(path, { warn: options.warn, onInvalid }, (row) => {
    const { id, annotator = options.annotator } = row;
    const item = labelling.plans.has(id) ? id : items.get(id.toLowerCase());
    if (item === undefined) {
      throw new InputError(`no plan of this run has the id ${JSON.stringify(id.slice(0, 60))}`, {
        fix: "The sheet may be of another run, or the plan may have changed since it was exported.",
      });
    }
    if (annotator === undefined)
      throw new InputError("the annotator is empty", { fix: "Fill it in, or give --annotator." });
    const key = JSON.stringify([item, keyOf(annotator)]);
    const earlier = answers.get(key);
    if (earlier)
      throw new InputError(`this annotator labels this plan on line ${earlier.line} too`, { fix: "Keep one." });
    answers.set(key, { ...row, item, annotator });
  });
  const shown = faults.slice(0, FAULTS_SHOWN);
  if (faults.length > 0 && !options.skipInvalid) {
    const opening = `${count(faults.length, "row")} cannot be read, so nothing was imported (--skip-invalid imports the rest):`;
    throw new InputError([opening, ...shown].join("\n"));
  }
  for (const fault of shown) options.warn(`Left out: ${fault}`);
  const saved = labelling.save([...answers.values()]);
  if (saved.outdated) {
    options.warn(
      `Passed over, since the labels that they would replace may be newer than this sheet: ${count(saved.outdated, "row")}. To change those labels, use the page, or --export a new sheet with --annotator.`,
    );
  }
  return { ...saved, blank, skipped: faults.length };
}
