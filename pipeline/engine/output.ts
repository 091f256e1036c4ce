import { createHash } from "node:crypto";
import { closeSync, existsSync, lstatSync, openSync, readFileSync, readSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { listFiles } from "../formats/list-files.js";
import { fileError } from "../formats/text-file.js";
import { Replacement, replaceFile } from "../formats/write-file.js";
import { InputError } from "../records/errors.js";
import { isJsonObject, tryParseJson } from "../records/json.js";
import { FORMAT_VERSION } from "../records/package-files.js";
import { count } from "../records/phrases.js";

/** One thing that a user asks for. Running it again, with other settings or an edited prompt, is the same job. */
export interface Job {
  /** What messages call it, such as "audit". */
  kind: string;
  /** What tells two jobs of one kind apart: a study's name, or the path of the verdicts that are read. */
  of?: string;
}

/** What a job has written in a folder. It is kept in a hidden file there. */
export interface Receipt {
  job: Job;
  /** The SHA-256 of each file, by its path in the folder. A file that is being replaced has the old and the new. */
  files: Record<string, string[]>;
}

export interface OutputOptions {
  job: Job;
  /** The files and folders that the command reads. */
  inputs?: string[];
  /** The option that chose the place. Default: `--out`. */
  flag?: string;
}

const OPENING_BYTES = 1024;
/** Files that were written or copied together may differ this much in their times. */
const SAME_MOMENT_MS = 2000;

/**
 * The files that one job writes in a folder. Every command writes through this, and it replaces only a file that the
 * same job wrote, that nobody has changed since, and that is not an input. Files wait as drafts until `commit`.
 */
export class Output {
  private readonly files: Map<string, string[]>;
  private readonly inputs: Map<string | undefined, string>;
  /** Null stands for a file to remove. */
  private readonly drafts = new Map<string, Replacement | null>();

  constructor(
    readonly folder: string,
    private readonly options: OutputOptions & { receiptFile: string; written?: Receipt["files"] },
  ) {
    this.files = new Map(Object.entries(options.written ?? {}));
    const inputs = listFiles((options.inputs ?? []).filter((path) => existsSync(path)));
    this.inputs = new Map(inputs.map(({ path }) => [identityOf(path), path]));
  }

  /** The names of the files that the job has written before. */
  get written(): string[] {
    return [...this.files.keys()];
  }

  /** Throws unless each of these files may be written. A job that makes calls asks before the first. */
  check(names: string[]): void {
    const refusals = [...new Set(names)].flatMap((name) => this.refusalOf(name) ?? []);
    const [first, ...others] = refusals.sort((a, b) => Number(b.isInput) - Number(a.isInput));
    if (!first) return;
    const elsewhere = `Choose another ${this.options.flag ?? "--out"}`;
    const named = others.slice(0, 3).map(({ name }) => name);
    if (others.length > named.length) named.push(count(others.length - named.length, "more file"));
    const also = others.length > 0 ? ` Also in the way: ${named.join(", ")}.` : "";
    throw new InputError(`${first.problem}, so it is not replaced.${also}`, {
      place: join(this.folder, first.name),
      fix: first.isInput ? `${elsewhere}.` : `${elsewhere}, or move ${also ? "those files" : "the file"} away.`,
    });
  }

  /** Starts a file whose text comes in parts. */
  open(name: string): Pick<Replacement, "write"> {
    const draft = new Replacement(join(this.folder, name));
    this.drafts.set(name, draft);
    return draft;
  }

  write(name: string, text: string): void {
    this.open(name).write(text);
    this.drafts.get(name)?.finish();
  }

  writeJson(name: string, value: unknown): void {
    this.write(name, `${JSON.stringify(value, null, 2)}\n`);
  }

  writeJsonLines<T>(name: string, items: Iterable<T>, toJson: (item: T) => unknown = (item) => item): void {
    const file = this.open(name);
    for (const item of items) file.write(`${JSON.stringify(toJson(item))}\n`);
  }

  /** Removes a file at the next commit, if this job wrote it. */
  remove(name: string): void {
    if (this.files.has(name)) this.drafts.set(name, null);
  }

  /** Leaves a file in place as the user's own. */
  disown(name: string): void {
    this.files.delete(name);
  }

  /**
   * Puts the drafts in place in the order in which they were started, or refuses them all. The receipt takes the new
   * digests first and drops the old ones last, so after a kill at any point every file is still known as the job's.
   */
  commit(): void {
    const changes = [...this.drafts].map(([name, draft]) => ({ name, draft, digest: draft?.finish() }));
    this.check(changes.map(({ name }) => name));
    for (const { name, digest } of changes) if (digest) this.files.set(name, [...(this.files.get(name) ?? []), digest]);
    this.saveReceipt();
    if (changes.length === 0) return;
    for (const { name, draft, digest } of changes) {
      if (draft) draft.commit();
      else rmSync(join(this.folder, name), { force: true });
      if (digest) this.files.set(name, [digest]);
      else this.files.delete(name);
    }
    this.drafts.clear();
    this.saveReceipt();
  }

  /** Removes the drafts that were not committed. */
  discard(): void {
    for (const draft of this.drafts.values()) draft?.discard();
    this.drafts.clear();
  }

  /** Commits what `work` writes, or leaves the folder as it was. */
  async save<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      const result = await work();
      this.commit();
      return result;
    } finally {
      this.discard();
    }
  }

  private refusalOf(name: string): { name: string; problem: string; isInput: boolean } | undefined {
    const path = join(this.folder, name);
    if (!isTaken(path)) return undefined;
    const identity = identityOf(path);
    const input = identity && this.inputs.get(identity);
    if (input) {
      const alias = resolve(input) === resolve(path) ? "" : ` (${input})`;
      return { name, problem: `this is one of the inputs${alias}`, isInput: true };
    }
    const digest = digestOf(path);
    const known = this.files.get(name);
    // Writing the same bytes again loses nothing, whoever wrote them first.
    if (digest && (known?.includes(digest) || digest === this.drafts.get(name)?.finish())) return undefined;
    if (identity && statSync(path).isDirectory()) return { name, problem: "this is a folder", isInput: false };
    const { kind } = this.options.job;
    const problem = known ? "this file has been changed since it was written" : `this ${kind} did not write this file`;
    return { name, problem, isInput: false };
  }

  private saveReceipt(): void {
    const { job, receiptFile } = this.options;
    const receipt = { formatVersion: FORMAT_VERSION, job, files: Object.fromEntries(this.files) };
    replaceFile(join(this.folder, receiptFile), `${JSON.stringify(receipt, null, 2)}\n`);
  }
}

/**
 * The output of a job that has no folder to itself, whose receipt is named after `path` and lies beside it. Where there
 * is no receipt, `recognize` gives the names of the files that are plainly the job's.
 */
export function claimFile(path: string, options: OutputOptions & { recognize?(): string[] }): Output {
  const folder = dirname(path);
  const receiptFile = `.${basename(path)}.voirdire.json`;
  const receipt = readReceipt(join(folder, receiptFile)) ?? receiptFor(folder, options.job, options.recognize?.());
  const written = receipt.job.kind === options.job.kind ? receipt.files : {};
  return new Output(folder, { ...options, receiptFile, written });
}

/** For a file that is written once and is then the user's to fill in. */
export function requireNewFile(path: string, fix: string): void {
  if (isTaken(path)) throw new InputError("this file exists already", { place: path, fix });
}

/** Undefined where there is none, or none that can be understood. */
export function readReceipt(path: string): Receipt | undefined {
  if (!existsSync(path)) return undefined;
  const receipt = tryParseJson(readFileSync(path, "utf8"));
  const { job, files } = isJsonObject(receipt) ? receipt : { job: null, files: null };
  if (!isJsonObject(job) || typeof job.kind !== "string" || !isJsonObject(files)) return undefined;
  return Object.values(files).every(Array.isArray) ? (receipt as unknown as Receipt) : undefined;
}

/** A receipt that takes some files, as they are now, for a job's own. */
export function receiptFor(folder: string, job: Job, names: string[] = []): Receipt {
  const digests = names
    .filter((name) => isFile(join(folder, name)))
    .map((name) => [name, [digestOf(join(folder, name))]]);
  return { job, files: Object.fromEntries(digests) };
}

/** Whether a file was changed after every one of the files that its job writes last. */
export function isNewerThan(path: string, lastWritten: string[]): boolean {
  const timeOf = (file: string): number => (existsSync(file) ? statSync(file).mtimeMs : 0);
  return timeOf(path) > Math.max(...lastWritten.map(timeOf)) + SAME_MOMENT_MS;
}

/** The same for every link to a file and every spelling of its path. Undefined if there is no such file. */
export function identityOf(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  const { dev, ino } = statSync(path, { bigint: true });
  return `${dev}:${ino}`;
}

/** The start of a file's text. Undefined if there is no such file. */
export function openingOf(path: string): string | undefined {
  if (!isFile(path)) return undefined;
  for (const chunk of chunksOf(path)) return chunk.toString("utf8", 0, OPENING_BYTES);
  return "";
}

function digestOf(path: string): string | undefined {
  if (!isFile(path)) return undefined;
  const hash = createHash("sha256");
  for (const chunk of chunksOf(path)) hash.update(chunk);
  return hash.digest("hex");
}

/** A file's bytes, in chunks that share one buffer. */
function* chunksOf(path: string): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(1 << 16);
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer)) yield buffer.subarray(0, size);
  } catch (error) {
    throw fileError(path, error);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** True of a link that leads nowhere, too. */
function isTaken(path: string): boolean {
  try {
    return Boolean(lstatSync(path));
  } catch {
    return false;
  }
}
