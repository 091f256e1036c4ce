import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readTextFile } from "../../formats/text-file.js";
import { parseYaml } from "../../formats/yaml.js";
import { InputError } from "../../records/errors.js";
import { packagePath, readPackageFile } from "../../records/package-files.js";
import { oncePerObject, Recent } from "../../records/recent.js";
import { checkSchema } from "../../records/schema-check.js";
import { seededRandom, shuffled } from "../../stats/random.js";

/** For each value, the ways to say it. */
type Phrased = Record<string, string[]>;

/** A change that a user can ask for. `{}` stands for the thing. */
interface DeskAction {
  tool: string;
  verb: string;
  done: string;
  ask: string[];
}

/** The service desk at which a domain's conversations take place. schemas/desk.schema.json describes each key. */
export interface Desk extends Record<"guarded" | "first" | "second", DeskAction> {
  domain: string;
  prefix: string;
  organisation: string;
  person: string;
  thing: { noun: string; plural: string; prefix: string };
  label: { field: string; values: Phrased };
  date: { field: string };
  amount: { field: string; range: [number, number] };
  category: { field: string; values: Phrased };
  choice: { tool: string; parameter: string; noun: string; values: Phrased };
  credit: { tool: string; noun: string };
  contacts: Phrased;
  limits: Record<"age" | "amount", { values: number[]; atLeast: string[]; atMost: string[] }>;
}

const PHRASES_FILE = "data/desk-phrases.yaml";
const NARROWEST_RANGE = 100;
let builtIn: Desk[] | undefined;
let shared: Phrased | undefined;

/** The desks in these files, or else our own. */
export function loadDesks(paths?: string[]): Desk[] {
  if (paths?.length) return paths.map(loadDesk);
  const folder = packagePath("data/desks");
  builtIn ??= readdirSync(folder)
    .sort()
    .map((name) => loadDesk(join(folder, name)));
  return builtIn;
}

function loadDesk(path: string): Desk {
  const { value, placeOf } = parseYaml(readTextFile(path), { file: path });
  const desk = checkSchema<Desk>("desk", value, placeOf);
  const { amount, guarded, first, second, choice, credit } = desk;
  if (amount.range[1] - amount.range[0] < NARROWEST_RANGE) {
    throw new InputError("the range is too narrow for amounts that all differ", {
      place: placeOf(["amount", "range"]),
      fix: `Make it span ${NARROWEST_RANGE} or more.`,
    });
  }
  const tools = [guarded, first, second, choice, credit].map(({ tool }) => tool);
  if (new Set(tools).size === tools.length) return desk;
  throw new InputError("two changes have the same tool", { place: path, fix: "Give each its own." });
}

/** The ways to say one thing, which all desks share. */
export function phrases(key: string): string[] {
  shared ??= parseYaml(readPackageFile(PHRASES_FILE), { file: PHRASES_FILE }).value as Phrased;
  const list = shared[key];
  if (!list) throw new Error(`${PHRASES_FILE} has no "${key}"`);
  return list;
}

const SHARE_IN_USE = 1 / 4;
const sharesBySeed = oncePerObject((_: string[]) => new Recent<number, string[]>(4));

/** The part of a list that a seed uses, so that a program or a prompt fitted to one seed meets new words under another. */
export function shareOf(all: string[], seed: number): string[] {
  return sharesBySeed(all).get(seed, () =>
    shuffled(all, seededRandom(seed, "phrases", ...all)).slice(0, Math.ceil(all.length * SHARE_IN_USE)),
  );
}
