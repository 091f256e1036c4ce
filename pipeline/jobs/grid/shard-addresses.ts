import { existsSync } from "node:fs";
import { join } from "node:path";
import { SHARDS_FILE, STORE_FILE } from "../../engine/run-folder.js";
import type { Study } from "../../engine/study.js";
import type { GeneratorSpec } from "../../generation/generator-kinds.js";
import type { JudgeSpec } from "../../judging/judge-kind.js";
import type { Warn } from "../../records/errors.js";
import { type Store, withStore } from "../../store/store.js";

const STORED_AS = "addresses";

type Role = "generator" | "judge";
type Spec = GeneratorSpec | JudgeSpec;
/** For each model of a folder, the base URL under which its replies are stored. */
type Addresses = Record<string, string | undefined>;

/**
 * A base URL is part of a reply's key, but a shard may resume on another node, and a merged run was served by many.
 * So those folders keep to the address that each model first had in them, wherever its calls go now.
 */
export async function withFolderAddresses(study: Study, folder: string, warn: Warn): Promise<Study> {
  const path = join(folder, STORE_FILE);
  if (!(study.shard || existsSync(join(folder, SHARDS_FILE))) || !existsSync(path)) return study;
  return withStore(path, { readOnly: true }, (store) => withAddressesOf(store, study, warn));
}

export function withAddressesOf(store: Store, study: Study, warn?: Warn): Study {
  const addresses = addressesIn(store);
  const placed = <Each extends Spec>(role: Role, spec: Each): Each => {
    if (!spec.settings) return spec;
    const { baseUrl } = spec.settings;
    const storedUnder = addresses[keyOf(role, spec)] ?? spec.storedUnder ?? baseUrl;
    if (storedUnder === baseUrl) return { ...spec, storedUnder: undefined };
    warn?.(
      `The ${role} "${spec.name}" is now at ${baseUrl}, and is taken to be the model that was at ${storedUnder}: its stored replies are kept. If it is another, use --refresh or a new --out.`,
    );
    return { ...spec, storedUnder };
  };
  return {
    ...study,
    generators: study.generators.map((spec) => placed("generator", spec)),
    judges: study.judges.map((spec) => placed("judge", spec)),
  };
}

export function saveAddresses(store: Store, { generators, judges }: Study): void {
  const entries = (role: Role, specs: Spec[]): [string, string | undefined][] =>
    specs.flatMap((spec) => (spec.settings ? [[keyOf(role, spec), spec.storedUnder ?? spec.settings.baseUrl]] : []));
  const added = Object.fromEntries([...entries("generator", generators), ...entries("judge", judges)]);
  store.writeValue(STORED_AS, { ...addressesIn(store), ...added });
}

function addressesIn(store: Store): Addresses {
  return (store.readValue(STORED_AS) ?? {}) as Addresses;
}

function keyOf(role: Role, { name, settings }: Spec): string {
  return JSON.stringify([role, name, settings?.model]);
}
