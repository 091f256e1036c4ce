interface InputErrorOptions {
  /** Where the fault is: `records.jsonl:12`, `study.yaml: judges[0].model`, `--seed`. */
  place?: string;
  /** What the user can do about it, as a sentence. */
  fix?: string;
  cause?: unknown;
}

/** A fault that the user can mend. The command prints its message, with no stack trace, and exits with 2. */
export class InputError extends Error {
  override readonly name: string = "InputError";
  readonly place?: string;

  constructor(problem: string, { place, fix, cause }: InputErrorOptions = {}) {
    const sentence = /[.?!]$/.test(problem) ? problem : `${problem}.`;
    super(`${place ? `${place}: ` : ""}${sentence}${fix ? ` ${fix}` : ""}`, { cause });
    this.place = place;
  }
}

/** Receives something that the user should know, but that does not stop the work. */
export type Warn = (message: string) => void;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
