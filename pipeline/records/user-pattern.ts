import { createRequire } from "node:module";
import { type Context, createContext, Script } from "node:vm";
import type { RE2JS } from "re2js";
import { InputError } from "./errors.js";

/** A start and an end in the text, or undefined for a group that took no part. */
type Range = [start: number, end: number] | undefined;

interface PatternMatch {
  /** The whole match, and then each group. */
  groups: Range[];
  named: Record<string, Range>;
}

const PATIENCE_MS = 200;
const LIMIT_MS = 3000;

/**
 * A regular expression from a user or their data, which cannot hang the program. JavaScript's engine runs it, so it
 * means what its author tested. Once that proves slow, RE2 takes over, whose time is linear in the text. RE2 has no
 * lookaround and no backreferences, so a slow pattern with those is stopped with an error.
 */
export class UserPattern {
  private readonly native: RegExp;
  private linear: RE2JS | undefined;

  /** Throws a SyntaxError, as `new RegExp` does. */
  constructor(
    private readonly source: string,
    flags: string,
    private readonly place: string,
  ) {
    this.native = new RegExp(source, `dg${flags}`);
  }

  test(text: string): boolean {
    return this.run(
      () => text.search(this.native) >= 0,
      (linear) => linear.test(text),
    );
  }

  matchesIn(text: string): PatternMatch[] {
    return this.run(
      () =>
        Array.from(text.matchAll(this.native), ({ indices }) => ({
          groups: indices ?? [],
          named: indices?.groups ?? {},
        })),
      (linear) => linearMatches(linear, text),
    );
  }

  /** Ajv tells patterns apart by this. */
  toString(): string {
    return String(this.native);
  }

  private run<Result>(natively: () => Result, linearly: (linear: RE2JS) => Result): Result {
    if (this.linear) return linearly(this.linear);
    const quick = within(PATIENCE_MS, natively);
    if (quick !== undefined) return quick;
    this.linear = compileLinear(this.native);
    const result = this.linear ? linearly(this.linear) : within(LIMIT_MS, natively);
    if (result !== undefined) return result;
    throw new InputError(`the pattern ${this.source} took more than ${LIMIT_MS / 1000} seconds on one text`, {
      place: this.place,
      fix: String.raw`Take out its lookaround and backreferences, or any repeat inside a repeat, such as (\w+\s*)+.`,
    });
  }
}

let timed: { script: Script; context: Context } | undefined;

/** Undefined when the time ran out. A script's timeout is the one thing that can interrupt a match or a loop. */
export function within<Result>(timeout: number, work: () => Result): Result | undefined {
  timed ??= { script: new Script("work()"), context: createContext() };
  timed.context.work = work;
  try {
    return timed.script.runInContext(timed.context, { timeout });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}

function compileLinear(native: RegExp): RE2JS | undefined {
  const library: typeof import("re2js") = createRequire(import.meta.url)("re2js");
  try {
    return library.RE2JS.compile(library.RE2JS.translateRegExp(native));
  } catch {
    return undefined;
  }
}

function linearMatches(linear: RE2JS, text: string): PatternMatch[] {
  const matches: PatternMatch[] = [];
  const matcher = linear.matcher(text);
  const rangeOf = (group: number): Range =>
    matcher.start(group) < 0 ? undefined : [matcher.start(group), matcher.end(group)];
  while (matcher.find()) {
    matches.push({
      groups: Array.from({ length: linear.groupCount() + 1 }, (_, group) => rangeOf(group)),
      named: Object.fromEntries(Object.entries(linear.namedGroups()).map(([name, group]) => [name, rangeOf(group)])),
    });
  }
  return matches;
}
