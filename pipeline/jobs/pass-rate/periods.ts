import { existsSync, realpathSync } from "node:fs";
import { basename, join, parse, resolve } from "node:path";
import { isFolder } from "../../engine/read-verdicts.js";
import { STORE_FILE, VERDICTS_FILE } from "../../engine/run-folder.js";
import { InputError } from "../../records/errors.js";
import type { Period } from "./analysis/trend.js";
import { readRunFolder } from "./folder.js";
import type { PassRateOptions } from "./options.js";
import { evidenceOf } from "./sample.js";
import { type Choice, chooseSetup, type Setup } from "./source.js";
import { TableReading } from "./tables.js";

export interface EarlierPeriod extends Period {
  simulated: boolean;
  isTable: boolean;
  /** Each begins with the period's name. */
  notes: string[];
}

/** A period is called by its folder or file, or by its path as given where two would share a name. */
export function periodNames(paths: string[]): string[] {
  const places = paths.map((path) => (existsSync(path) ? realpathSync(path) : resolve(path)));
  const twice = paths.find((_, at) => places.indexOf(places[at] as string) < at);
  if (twice !== undefined) {
    throw new InputError(`${twice} stands for two periods`, {
      place: "--against",
      fix: "Name each earlier period once, and give each period its own --out.",
    });
  }
  const names = paths.map((path) => (isFolder(path) || !existsSync(path) ? basename(resolve(path)) : parse(path).name));
  return new Set(names).size < names.length ? paths : names;
}

/** An earlier period as the counterpart of one of today's judges saw it, with the labels that it has now. */
export async function readPeriod(
  { path, name }: { path: string; name: string },
  today: Setup,
  options: PassRateOptions,
): Promise<EarlierPeriod> {
  const isTable = !existsSync(join(path, STORE_FILE));
  const table = isFolder(path) ? join(path, VERDICTS_FILE) : path;
  if (isTable && !existsSync(table)) {
    throw new InputError(`${path} is neither a run folder nor a verdict table`, {
      place: "--against",
      fix: "Name the folder that an earlier pass-rate on traces had as --out, or that period's table.",
    });
  }
  const choose: Choice = (all) => [counterpartOf(today, all)];
  const tables = new TableReading({ ...options, labels: undefined });
  try {
    const [source] = await (isTable ? tables.readTraffic(table, choose) : readRunFolder(path, options, choose));
    if (!source?.verdicts.size) throw new InputError("there are no verdicts here");
    const { evidence, notes } = evidenceOf(source, source.strata ? undefined : options.sample);
    const all = [...source.notes, ...tables.notes, ...notes, ...source.pending];
    const { grading, simulated } = source;
    return { name, grading, evidence, simulated, isTable, notes: all.map((note) => `${name}: ${note}`) };
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(cause.message, { place: `--against ${path}`, cause });
  }
}

/** The setup of the same name or, where the period had only one judge or rubric, that one. */
function counterpartOf<T extends Setup>(today: Setup, all: T[]): [T, ...T[]] {
  let left = all;
  for (const key of ["judge", "rubric", "condition"] as const) {
    const same = left.filter((setup) => setup[key] === today[key]);
    if (same.length > 0) left = same;
    else if (key !== "condition" && new Set(left.map((setup) => setup[key])).size > 1) {
      throw new InputError(`it has several ${key}s, and none is called "${today[key]}"`);
    }
  }
  return chooseSetup(left, {});
}
