import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { requireNewFile } from "../../engine/output.js";
import { replaceFile } from "../../formats/write-file.js";
import { InputError } from "../../records/errors.js";
import { packagePath, readPackageFile } from "../../records/package-files.js";
import type { Action } from "../../terminal/command.js";
import { EXIT } from "../../terminal/exit-codes.js";

const PAPER_STUDIES = "data/studies/paper";

export const initCommand: Action<{ out: string; from: string }> = async ([named], { out, from }) => {
  const study = readPackageFile(from === undefined ? "data/studies/starter.yaml" : paperStudy(from));
  const file = named ?? `${from ?? "study"}.yaml`;
  const path = out === undefined ? file : join(out, file);
  requireNewFile(path, "Name another file, as in: voirdire init other.yaml");
  replaceFile(path, study);
  const advice = from === undefined ? "Put your models in it" : "Read its comments";
  console.log(`Wrote ${path}. ${advice}, then see what it would cost:\n\n  voirdire run ${path} --dry-run`);
  return EXIT.done;
};

function paperStudy(name: string): string {
  const names = readdirSync(packagePath(PAPER_STUDIES)).map((file) => parse(file).name);
  if (names.includes(name)) return `${PAPER_STUDIES}/${name}.yaml`;
  throw new InputError(`"${name}" is not known`, { place: "--from", fix: `Choose from: ${names.sort().join(", ")}.` });
}
