import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { buildGrid } from "../../engine/grid.js";
import type { EarlierAnswer } from "../../engine/match-replies.js";
import type { Output } from "../../engine/output.js";
import { onlyErrors, type RunResult } from "../../engine/result.js";
import { withStoredNames } from "../../engine/rubric-names.js";
import { studyJob, withRun } from "../../engine/run.js";
import { claimFolder, defaultFolder, RUN_FILES, SHARDS_FILE, STORE_FILE } from "../../engine/run-folder.js";
import { type CallOptions, surroundings } from "../../engine/session.js";
import type { LoadedStudy, Study } from "../../engine/study.js";
import { readLostCalls, saveLostCalls } from "../../models/lost-calls.js";
import { InputError, type Warn } from "../../records/errors.js";
import { FORMAT_VERSION } from "../../records/package-files.js";
import { count, list } from "../../records/phrases.js";
import { type Store, withStore } from "../../store/store.js";
import { gridPresenter } from "../grid/run-study.js";
import { dealTo, recordsToDeal, saveAddresses, shardIn, shardName, wholeOf, withAddressesOf } from "../grid/shard.js";
import { copyLabels } from "./labels.js";
import { type CopyOptions, copyReplies, verdictId } from "./replies.js";
import { type Source, withSources } from "./sources.js";

export interface MergeOptions extends Pick<CallOptions, "signal" | "onWarning"> {
  /** The folder of the whole run. Default: `reports/<name>`. */
  out?: string;
}

/** Joins the folders of a study's shards, and writes the whole run. It makes no call, and changes no shard. */
export async function merge(
  folders: string[],
  { out: given, signal, onWarning }: MergeOptions = {},
): Promise<RunResult> {
  return withSources(folders, async (sources) => {
    const [first] = sources;
    if (!first) throw new InputError("there is nothing to merge", { fix: "Name the folders of the shards." });
    const { env, warn } = surroundings({ onWarning });
    const whole = { ...first.loaded, study: wholeOf(first.loaded.study) };
    const out = given ?? defaultFolder(whole.study.name);
    if (existsSync(out) && folders.some((folder) => realpathSync(folder) === realpathSync(out))) {
      throw new InputError(`${out} is one of the shards`, { place: "--out", fix: "Merge into a folder of its own." });
    }
    const files = [...RUN_FILES, SHARDS_FILE];
    const output = await claimFolder(out, { job: studyJob(whole), files, data: () => whole });
    warnOfOverlaps(sources, warn);

    const earlier = new Map<string, number[]>();
    const { loaded, unfinished } = await joinStores(sources, whole, { output, env, signal, earlier });
    await copyLabels(sources, join(out, STORE_FILE), warn);
    const result = await withRun(loaded, { out, signal, onWarning, stage: "report" }, async (run) => {
      const { store } = run.session;
      const stored = await run.collect(loaded, {
        earlier: async (due): ReturnType<EarlierAnswer> => earlier.get(verdictId(due))?.map(store.replyAt),
      });
      return run.publish(stored, gridPresenter(loaded, warn));
    });
    const gaps = [...missingShards(sources, whole, env), ...unfinished.map(unfinishedShard)];
    return { ...result, pending: gaps.length > 0 ? [...gaps, ...onlyErrors(result.summary)] : result.pending };
  });
}

function joinStores(
  sources: Source[],
  whole: LoadedStudy,
  { output, ...copying }: { output: Output } & Pick<CopyOptions, "env" | "signal" | "earlier">,
): Promise<{ loaded: LoadedStudy; unfinished: Source[] }> {
  return withStore(join(output.folder, STORE_FILE), {}, async (store) => {
    refuseShard(store, output.folder);
    const loaded = { ...whole, study: withAddressesOf(store, whole.study) };
    saveAddresses(store, loaded.study);
    await output.save(() =>
      output.writeJson(SHARDS_FILE, { formatVersion: FORMAT_VERSION, shards: sources.map(describe) }),
    );
    const grid = buildGrid(loaded, copying.env);
    const options = { ...copying, store, whole: { ...grid, judges: withStoredNames(grid.judges, [store]) } };
    const unfinished: Source[] = [];
    for (const source of sources) if (!(await copyReplies(source, options))) unfinished.push(source);
    for (const source of sources) saveLostCalls(store, readLostCalls(source.store));
    return { loaded, unfinished };
  });
}

/** A shard that was killed has written no file, but can still be resumed or merged. */
function refuseShard(store: Store, out: string): void {
  const name = shardIn(store)?.study.name;
  if (name)
    throw new InputError(`${out} holds another run, "${name}"`, { place: "--out", fix: "Choose another folder." });
}

function describe({ folder, loaded: { study } }: Source): object {
  const servers = (specs: Study["generators" | "judges"]): object[] =>
    specs.flatMap((spec) => (spec.settings ? [{ name: spec.name, baseUrl: spec.settings.baseUrl }] : []));
  return {
    shard: `${study.shard.index}/${study.shard.count}`,
    folder,
    records: study.shard.records.length,
    generators: servers(study.generators),
    judges: servers(study.judges),
  };
}

function nameOf({ folder, loaded }: Source): string {
  return `${shardName(loaded.study.shard)} in ${folder}`;
}

function warnOfOverlaps(sources: Source[], warn: Warn): void {
  for (const [place, source] of sources.entries()) {
    const own = new Set(source.loaded.study.shard.records);
    for (const other of sources.slice(place + 1)) {
      const shared = other.loaded.study.shard.records.filter((id) => own.has(id)).length;
      if (shared === 0) continue;
      warn(
        `Shards ${nameOf(source)} and ${nameOf(other)} overlap in ${count(shared, "record")}. Each counts once, with its newest replies.`,
      );
    }
  }
}

/** Shards of several sizes may be mixed. What is missing is then named in the finest of them. */
function missingShards(sources: Source[], whole: LoadedStudy, env: NodeJS.ProcessEnv): string[] {
  const shards = sources.map(({ loaded }) => loaded.study.shard);
  const covered = new Set(shards.flatMap(({ records }) => records));
  const finest = Math.max(...shards.map((shard) => shard.count));
  const records = recordsToDeal(whole, env);
  const missing = Array.from({ length: finest }, (_, place) => ({ index: place + 1, count: finest }))
    .filter((shard) => dealTo(shard, records).some((id) => !covered.has(id)))
    .map(shardName);
  if (missing.length === 0) return [];
  const subject = missing.length === 1 ? `Shard ${list(missing)} is` : `Shards ${list(missing)} are`;
  return [
    `${subject} missing, with ${count(records.length - covered.size, "record")}. Run what is missing, and merge again.`,
  ];
}

function unfinishedShard(source: Source): string {
  return `Shard ${nameOf(source)} is not finished. Run it again, and merge again.`;
}
