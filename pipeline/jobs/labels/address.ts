import { createHash, randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { keyOf } from "./labelling.js";

/** The page is at `http://127.0.0.1:PORT/SECRET/`. */
export interface Address {
  port: number;
  secret: string;
}

/** Commands that differ in any of these can run at once, and each keeps an address of its own. */
export interface PageIdentity {
  /** The path of the run's store. */
  store: string;
  annotator?: string;
  showGroundTruth?: boolean;
}

export const newSecret = (): string => randomBytes(16).toString("hex");

/** Where a page's address is kept. It is in the user's own folder, since a run's folder gets shared. */
export function addressFile({ store, annotator, showGroundTruth = false }: PageIdentity): string {
  const page = JSON.stringify([realpathSync(store), annotator && keyOf(annotator), showGroundTruth]);
  const chosen = process.env.XDG_STATE_HOME ?? "";
  const state = isAbsolute(chosen) ? chosen : join(homedir(), ".local", "state");
  return join(state, "voirdire", "pages", createHash("sha256").update(page).digest("hex"));
}

/** Gives nothing if the file is missing or damaged. */
export function readAddress(file: string): Address | undefined {
  try {
    const [, port, secret] = readFileSync(file, "utf8").match(/^(\d{1,5}) ([0-9a-f]{32})\n$/) ?? [];
    return secret === undefined ? undefined : { port: Number(port), secret };
  } catch {
    return undefined;
  }
}

export function writeAddress(file: string, { port, secret }: Address): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // A mode applies only to a new file.
  rmSync(file, { force: true });
  writeFileSync(file, `${port} ${secret}\n`, { flag: "wx", mode: 0o600 });
}
