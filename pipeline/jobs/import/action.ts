import { groupBy } from "../../records/group-by.js";
import { count, list } from "../../records/phrases.js";
import type { DependencySource } from "../../records/record.js";
import type { Block } from "../../report/report.js";
import { tableOf } from "../../report/table.js";
import type { Action } from "../../terminal/command.js";
import { EXIT } from "../../terminal/exit-codes.js";
import { printBlocks, printJson } from "../../terminal/print.js";
import type { PassK } from "../grid/execution/pass-k.js";
import { GENERATOR, PASS_K_COLUMNS } from "../grid/execution/sections.js";
import { type ImportOptions, type ImportResult, importFiles } from "./import.js";

const DEPENDENCIES: Record<DependencySource, string> = {
  declared: "as the data declares them",
  references: "from references to earlier outputs",
  "copied-outputs": "from outputs copied into later arguments",
  turns: "from turn boundaries",
  listed: "with no evidence, so the listed order is scored",
};

export const importCommand: Action<ImportOptions> = async (paths, flags) => {
  const result = await importFiles(paths, flags);
  if (flags.json) printJson(result);
  else {
    printBlocks([
      ...titled("Read", whatWasRead(result)),
      ...titled("Inferred", whatWasInferred(result)),
      ...titled("Skipped or changed", result.notes),
      ...(result.passK.length > 0 ? [passKTable(result.passK)] : []),
      ...titled("Wrote", result.written),
    ]);
  }
  return EXIT.done;
};

function titled(title: string, items: string[]): Block[] {
  if (items.length === 0) return [{ kind: "paragraph", text: `${title}: nothing.` }];
  return [
    { kind: "paragraph", text: `${title}:` },
    { kind: "list", items },
  ];
}

function whatWasRead({ files, records, plans, calls, outcomes, verdicts }: ImportResult): string[] {
  const held = [
    records > 0 && count(records, "record"),
    plans > 0 && `${count(plans, "plan")} (${count(calls, "call")}, ${count(outcomes, "recorded outcome")})`,
    verdicts > 0 && count(verdicts, "verdict row"),
  ];
  return [
    ...[...groupBy(files, ({ format }) => format)].map(([format, own]) => `${format}: ${count(own.length, "file")}`),
    `In all: ${list(held.filter((part) => part !== false))}`,
  ];
}

function whatWasInferred({ groundTruth, dependencies, withoutSchemas }: ImportResult): string[] {
  const findings: [records: number, finding: string][] = [
    [groundTruth.given, "ground truth from the data"],
    [groundTruth.trace, "ground truth from a trace that is taken as correct"],
    [groundTruth.none, "no ground truth"],
    ...Object.entries(dependencies).map(([source, records]): [number, string] => [
      records,
      `dependencies ${DEPENDENCIES[source as DependencySource]}`,
    ]),
    [withoutSchemas, "no tool schemas"],
  ];
  return findings.filter(([records]) => records > 0).map(([records, text]) => `${count(records, "record")}: ${text}`);
}

function passKTable(rows: PassK[]): Block {
  return {
    kind: "table",
    title: "Success over k trials, by recorded outcome",
    table: tableOf<PassK>("pass-k", rows, [GENERATOR, ...PASS_K_COLUMNS]),
  };
}
