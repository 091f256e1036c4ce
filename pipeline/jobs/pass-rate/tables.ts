import { existsSync } from "node:fs";
import { join } from "node:path";
import { isFolder } from "../../engine/read-verdicts.js";
import { VERDICTS_FILE } from "../../engine/run-folder.js";
import { surroundings } from "../../engine/session.js";
import { type LooseRow, readLooseRows } from "../../formats/labelled-verdicts.js";
import { ScaleEvidence } from "../../formats/verdict-scale.js";
import { type Mark, unitOf } from "../../formats/verdict-scores.js";
import { InputError } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { majorityOf } from "../../records/labels/label.js";
import { count } from "../../records/phrases.js";
import { parseTableScale, type Scale } from "../../records/scale.js";
import { passes } from "../../table/select.js";
import type { Judged } from "./analysis/evidence.js";
import type { PassRateOptions } from "./options.js";
import { chooseSetup, pooledNotes, refuseProbes, type VerdictSource } from "./source.js";

const UNIT_RANGE = parseTableScale("0..1");

/** Reads verdict tables and tables of labels, and keeps what the user should know of how it read them. */
export class TableReading {
  private readonly remarks = new Set<string>();
  private readonly skipped: InputError[] = [];
  /** For rows that state none. */
  private scale: Scale | undefined;

  constructor(private readonly options: PassRateOptions) {}

  get notes(): string[] {
    const [first] = this.skipped;
    const skipped = first ? [`Left out as invalid: ${count(this.skipped.length, "row")}. ${first.message}`] : [];
    return [...this.remarks, ...skipped];
  }

  async readTraffic(path: string): Promise<VerdictSource> {
    const all = await this.rowsOf(path, "score");
    const rows = chooseSetup(all, this.options);
    this.scale = this.scaleFor(rows);
    const isOneTable = this.options.labels === undefined;
    return {
      judge: rows[0].judge,
      simulated: rows.some(({ simulated }) => simulated),
      verdicts: this.verdictsIn(rows),
      labels: isOneTable ? this.labelsIn(all) : new Map(),
      isOneTable,
      notes: pooledNotes(rows.map(({ generator }) => generator)),
    };
  }

  /** The source with the labels of a file in place of its own. */
  async withLabels(source: VerdictSource, path: string): Promise<VerdictSource> {
    if (isFolder(path)) {
      if (existsSync(join(path, VERDICTS_FILE))) await this.rowsOf(join(path, VERDICTS_FILE), "reference");
      throw new InputError("this is a folder", { place: path, fix: "Give --labels a table of item and label." });
    }
    const all = await this.rowsOf(path, "reference");
    const labels = this.labelsIn(all);
    if (labels.size === 0) throw new InputError("no row has a label", { place: path, fix: "Fill in some." });
    const scored = all.filter(({ item, score }) => score !== undefined && !source.verdicts.has(item));
    const isNamed =
      scored.some(({ judge }) => judge === source.judge) || new Set(scored.map(({ judge }) => judge)).size > 1;
    const judge = isNamed ? source.judge : undefined;
    const rows = scored.length > 0 ? chooseSetup(scored, { ...this.options, judge }) : [];
    this.scale ??= this.scaleFor(rows);
    return { ...source, labels, outside: this.verdictsIn(rows), strata: undefined };
  }

  private async rowsOf(path: string, needs: "score" | "reference"): Promise<LooseRow[]> {
    const { warn } = surroundings(this.options);
    const rows = await readLooseRows(path, { ...this.options, needs, warn, onInvalid: (error) => this.skip(error) });
    refuseProbes(
      rows.map(({ generator }) => generator),
      path,
    );
    return rows;
  }

  private skip(error: InputError): void {
    if (!this.options.skipInvalid) throw error;
    this.skipped.push(error);
  }

  private scaleFor(rows: LooseRow[]): Scale {
    const evidence = new ScaleEvidence();
    for (const { score, scale, place } of rows) if (!scale) evidence.note("score", score ?? undefined, () => place);
    const { passAt, scale: name = evidence.scale({ mayAssume: false }) } = this.options;
    const isUsed = rows.some(({ scale }) => !scale);
    const scale = parseTableScale(name, { passAt: isUsed ? passAt : undefined, place: "--scale" });
    if (scale.unordered) {
      throw new InputError("on an unordered scale nothing is a pass or a fail", { place: "--scale" });
    }
    if (scale.levels?.length !== 2 && passAt === undefined) {
      this.remarks.add(
        `A score of ${scale.passAt} or more on ${scale.name} is taken as a pass. --pass-at changes that.`,
      );
    }
    return scale;
  }

  /** Null for no score, and undefined for a row that is left out. */
  private passesOn(
    row: LooseRow,
    mark: Mark | null | undefined,
    field: "score" | "reference",
  ): boolean | null | undefined {
    const scale = row.scale ?? this.scale ?? parseTableScale("pass/fail");
    try {
      const unit = unitOf(mark ?? undefined, row.isInUnits ? UNIT_RANGE : scale, field);
      return unit === null ? null : passes(scale, unit);
    } catch (cause) {
      if (!(cause instanceof InputError)) throw cause;
      this.skip(new InputError(cause.message, { place: row.place, cause }));
      return undefined;
    }
  }

  /** A plan passes when all its metrics do. Of repeats, the first counts, as only one is asked for in production. */
  private verdictsIn(rows: LooseRow[]): Map<string, Judged> {
    const verdicts = new Map<string, Judged>();
    for (const [item, own] of groupBy(rows, (row) => row.item)) {
      const first = own.filter(({ repeat }) => own.every((other) => repeat <= other.repeat));
      const twice = first.find((row, at) => first.findIndex(({ metric }) => metric === row.metric) < at);
      if (twice) {
        throw new InputError(`the item "${item}" has a second verdict`, {
          place: twice.place,
          fix: "Give each plan its own id, or number the verdicts in a repeat column.",
        });
      }
      const passed = first.map((row) => this.passesOn(row, row.score, "score"));
      if (passed.includes(undefined)) continue;
      verdicts.set(item, {
        record: first[0]?.record ?? item,
        passed: passed.includes(null) ? null : passed.every(Boolean),
      });
    }
    return verdicts;
  }

  /** Labels are passes and fails, unless some are other marks: then all but the words are on the judge's scale. */
  private labelsIn(rows: LooseRow[]): Map<string, boolean | null> {
    const labelled = rows.filter(({ label }) => label !== undefined);
    const isYesOrNo = ({ number }: Mark): boolean => number === 0 || number === 1;
    const areScores = labelled.some(({ label }) => label && !isYesOrNo(label));
    const votes = labelled.flatMap((row) => {
      const { item, metric, label = null } = row;
      const isPlain = label && isYesOrNo(label) && (!areScores || /^\p{L}/u.test(label.text));
      const pass = isPlain ? label.number === 1 : this.passesOn(row, label, "reference");
      if (label && !isPlain && pass !== undefined) {
        this.remarks.add("The labels are read on the judge's scale, with its pass mark.");
      }
      return pass === undefined ? [] : [{ item, metric, pass, annotator: row.place }];
    });
    return new Map(
      [...groupBy(votes, ({ item }) => item)].map(([item, own]) => {
        const majorities = [...groupBy(own, ({ metric }) => metric).values()].map(majorityOf);
        return [item, majorities.includes("fail") ? false : majorities.every((word) => word === "pass") || null];
      }),
    );
  }
}
