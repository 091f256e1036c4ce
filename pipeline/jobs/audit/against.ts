import { existsSync } from "node:fs";
import { join } from "node:path";
import { identityOf } from "../../engine/output.js";
import { readVerdicts } from "../../engine/read-verdicts.js";
import { BASELINE_FILE, VERDICTS_FILE } from "../../engine/run-folder.js";
import { SCHEMA_JUDGE } from "../../judging/schema-judge.js";
import { InputError, type Warn } from "../../records/errors.js";
import { list } from "../../records/phrases.js";
import { maskedSpec } from "../../records/secrets.js";
import { valueAt } from "../../stats/column.js";
import { groupBy, isValid, type Selection, selectAll } from "../../table/select.js";
import type { VerdictTable } from "../../table/verdict-table.js";
import { firstAnswers } from "./analysis/criteria.js";

export interface EarlierAudit {
  /** Its judge's first answers. */
  verdicts: Selection;
  /** The most records that it made any one probe on. */
  records: number;
  /** Whether it is in the folder that this audit writes to. */
  isReplaced: boolean;
}

export interface AgainstOptions {
  out: string;
  judge: string;
  condition: string;
  /** Some that this audit is sure to ask about. */
  items: string[];
  warn: Warn;
}

const PLACE = "--against";

export async function readEarlierAudit(path: string, options: AgainstOptions): Promise<EarlierAudit> {
  const { out, condition, warn } = options;
  const isReplaced = [out, join(out, VERDICTS_FILE)].some(
    (own) => existsSync(own) && identityOf(own) === identityOf(path),
  );
  const kept = join(out, BASELINE_FILE);
  const table = await readVerdicts([isReplaced && existsSync(kept) ? kept : path], { warn });
  const verdicts = firstAnswers(selectAll(table), { judge: judgeIn(table, maskedSpec(options.judge)), condition });
  if (verdicts.verdicts.length === 0) {
    throw new InputError(`${path} has no verdict under ${condition}`, {
      place: PLACE,
      fix: `Give the --condition that it used: ${list(table.columns.condition.values)}.`,
    });
  }
  if (groupBy(verdicts, ["rubric"]).length > 1) {
    throw new InputError(`${path} holds several rubrics`, { place: PLACE, fix: "Name the run folder of an audit." });
  }
  const items = new Set(options.items);
  if (
    !verdicts.verdicts.some((verdict) => isValid(table, verdict) && items.has(valueAt(table.columns.item, verdict)))
  ) {
    throw new InputError(`${path} has no valid verdict on any plan of this audit`, {
      place: PLACE,
      fix: "Name an audit that had the same --data and --seed.",
    });
  }
  const records = Math.max(...groupBy(verdicts, ["generator"]).map((probe) => probe.verdicts.length));
  return { verdicts, records, isReplaced };
}

/** The earlier judge may have had another name, such as the model that this one replaces. */
function judgeIn({ columns }: VerdictTable, name: string): string {
  const names = columns.judge.values;
  if (names.includes(name) && name !== SCHEMA_JUDGE) return name;
  const audited = names.filter((judge) => judge !== SCHEMA_JUDGE);
  if (audited.length <= 1) return audited[0] ?? SCHEMA_JUDGE;
  throw new InputError(`the earlier run has several judges (${list(audited)}), and none is ${name}`, {
    place: PLACE,
    fix: "Name the run folder of an audit.",
  });
}
