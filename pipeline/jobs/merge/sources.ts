import { copyFileSync, existsSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { hashOf } from "../../engine/run-files.js";
import { STORE_FILE } from "../../engine/run-folder.js";
import type { GeneratorSpec } from "../../generation/generator-kinds.js";
import type { JudgeSpec } from "../../judging/judge-kind.js";
import { judgeKindOf } from "../../judging/judge-kinds.js";
import { InputError, messageOf } from "../../records/errors.js";
import { canonicalJson } from "../../records/json.js";
import { openStore, type Store } from "../../store/store.js";
import { type LoadedShard, shardIn } from "../grid/shard.js";

/** A shard's folder, open for reading. */
export interface Source {
  folder: string;
  store: Store;
  loaded: LoadedShard;
}

const SIDE_FILES = ["-wal", "-journal"];

/** Opens the shards of one study, in the order of their indexes, and closes them when the work is done. */
export async function withSources<T>(folders: string[], work: (sources: Source[]) => Promise<T>): Promise<T> {
  const cleanUps: (() => void)[] = [];
  try {
    const sources: Source[] = [];
    let expected: Map<string, string> | undefined;
    for (const folder of folders) {
      const store = await openUntouched(folder, cleanUps);
      const loaded = shardIn(store);
      if (!loaded) throw notAShard(folder);
      const [first = { folder, loaded }] = sources;
      const own = fingerprintOf(loaded);
      expected ??= own;
      const differing = [...own.keys()].filter((part) => own.get(part) !== expected?.get(part));
      if (differing.length > 0) {
        throw new InputError(`this shard and ${first.folder} differ in their ${differing.join(", ")}`, {
          place: folder,
          fix: "Shards must come from one study, with the same data, --seed and --limit. Leave one out, or run it again.",
        });
      }
      // Every shard has the whole of the data, and one copy in memory will do.
      sources.push({ folder, store, loaded: { ...first.loaded, study: loaded.study } });
    }
    return await work(sources.sort((a, b) => a.loaded.study.shard.index - b.loaded.study.shard.index));
  } finally {
    for (const cleanUp of cleanUps.reverse()) cleanUp();
  }
}

/** SQLite folds a killed writer's log into the store, even for a reader. Such a store is read from a copy. */
async function openUntouched(folder: string, cleanUps: (() => void)[]): Promise<Store> {
  let path = join(folder, STORE_FILE);
  if (!existsSync(path)) throw notAShard(folder);
  if (SIDE_FILES.some((suffix) => existsSync(path + suffix))) {
    const scratch = mkdtempSync(join(tmpdir(), "voirdire-merge-"));
    cleanUps.push(() => rmSync(scratch, { recursive: true, force: true }));
    path = copyStore(path, join(scratch, STORE_FILE));
  }
  const store = await openStore(path, { readOnly: true, place: join(folder, STORE_FILE) });
  cleanUps.push(() => store.close());
  return store;
}

function copyStore(path: string, copy: string): string {
  const changedAt = (): bigint => statSync(path, { bigint: true }).mtimeNs;
  const before = changedAt();
  try {
    for (const suffix of ["", ...SIDE_FILES]) if (existsSync(path + suffix)) copyFileSync(path + suffix, copy + suffix);
  } catch (cause) {
    const fix = "Check the free space in the temporary folder, and that the shard has ended.";
    throw new InputError(`cannot be copied for reading (${messageOf(cause)})`, { place: path, fix, cause });
  }
  if (changedAt() === before) return copy;
  throw new InputError("this shard is still being written", { place: path, fix: "Merge again when it has ended." });
}

function notAShard(folder: string): InputError {
  return new InputError(existsSync(folder) ? "this is not the folder of a shard" : "there is no such folder", {
    place: folder,
    fix: `Name folders that "voirdire run --shard I/N" has written, each with its ${STORE_FILE}.`,
  });
}

/** All that decides a run's figures, by the words that a message would use for it. */
function fingerprintOf({ study, records, plans }: LoadedShard): Map<string, string> {
  const { name: _name, shard: _shard, generators, judges, limit, ...others } = study;
  const settings = {
    seed: others.seed,
    "--limit": limit,
    generators: generators.map(withoutAddress),
    judges: judges.map((spec) => judgeKindOf(spec).withoutMachine?.(spec) ?? withoutAddress(spec)),
    skills: others.skills,
    conditions: others.conditions,
    difficulties: others.difficulties,
    reference: others.reference,
  };
  return new Map([
    ...Object.entries(settings).map(([part, value]): [string, string] => [part, canonicalJson({ value })]),
    ["records", hashOf(records)],
    ["recorded plans", hashOf(plans)],
  ]);
}

/** Where a model is, and how hard it is pressed, may differ from one machine to the next. */
function withoutAddress(spec: GeneratorSpec | JudgeSpec): object {
  if (!spec.settings) return spec;
  const { model, api, headerEnv, apiVersion, maxTokens, temperature, thinking, structuredOutput, extraBody } =
    spec.settings;
  const settings = { model, api, headerEnv, apiVersion, maxTokens, temperature, thinking, structuredOutput, extraBody };
  return { ...spec, settings, storedUnder: undefined };
}
