import type { Json } from "../../records/json.js";
import { excerpt, matchAt, Unreadable } from "./form.js";

export interface PythonCall {
  name: string;
  positional: Json[];
  keywords: [string, Json][];
}

const DEEPEST = 50;
const BLANK = /\s+|#.*/y;
const NAME = /[\p{L}_][\p{L}\p{N}_.-]*/uy;
const KEYWORD = /([\p{L}_][\p{L}\p{N}_-]*)\s*=(?!=)/uy;
const NUMBER = /[-+]?(?:\d[\d_]*(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?/iy;
const QUOTE = /([ru]?)("""|'''|"|')/iy;
/** A variable, perhaps with fields: `rows[0].id`, `data['sales']`. */
const VARIABLE = /[\p{L}_$][\p{L}\p{N}_.$]*(?:\[[^[\]()]{1,200}\][\w.]*){0,20}/uy;
const ESCAPE = /\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U000[\da-fA-F]{5}|.)/gs;
const ESCAPES = new Map(
  Object.entries({ n: "\n", t: "\t", r: "\r", b: "\b", f: "\f", "\n": "", "\\": "\\", "'": "'", '"': '"' }),
);
const CONSTANTS = new Map<string, Json>(
  Object.entries({ True: true, true: true, False: false, false: false, None: null, null: null }),
);

/** Reads Python calls whose arguments are literals. It evaluates nothing, and never goes back. */
export class PythonReader {
  constructor(
    private readonly text: string,
    public position: number,
  ) {}

  list(): PythonCall[] {
    this.expect("[");
    return this.items("]", () => this.call());
  }

  call(): PythonCall {
    const name = this.take(NAME)?.[0] ?? this.fail("a call");
    const call: PythonCall = { name, positional: [], keywords: [] };
    this.expect("(");
    this.items(")", () => {
      const key = this.take(KEYWORD)?.[1];
      return key === undefined ? call.positional.push(this.value(0)) : call.keywords.push([key, this.value(0)]);
    });
    return call;
  }

  value(depth: number): Json {
    if (depth > DEEPEST) this.fail("less nesting");
    if (this.accept("[")) return this.items("]", () => this.value(depth + 1));
    if (this.accept("(")) return this.tuple(depth + 1);
    if (this.accept("{")) return Object.fromEntries(this.items("}", () => this.entry(depth + 1)));
    const quote = this.take(QUOTE);
    if (quote) return this.string(quote);
    const number = this.take(NUMBER)?.[0];
    if (number) return exactNumber(number.replace(/_|^\+/g, ""));
    // A variable stands for a value that the model did not have, so its name is kept as a placeholder.
    const variable = this.take(VARIABLE)?.[0] ?? this.fail("a literal value");
    const constant = CONSTANTS.get(variable);
    return constant === undefined ? variable : constant;
  }

  private tuple(depth: number): Json {
    if (this.accept(")")) return [];
    const first = this.value(depth);
    if (this.accept(")")) return first;
    this.expect(",");
    return [first, ...this.items(")", () => this.value(depth))];
  }

  private entry(depth: number): [string, Json] {
    const key = this.value(depth);
    this.expect(":");
    return [typeof key === "string" ? key : JSON.stringify(key), this.value(depth)];
  }

  private string([, prefix = "", quote = ""]: RegExpExecArray): string {
    let end = this.position;
    while (!this.text.startsWith(quote, end)) {
      if (end >= this.text.length) this.fail("a string that closes");
      end += this.text[end] === "\\" ? 2 : 1;
    }
    const body = this.text.slice(this.position, end);
    this.position = end + quote.length;
    if (prefix.toLowerCase() === "r") return body;
    return body.replace(ESCAPE, (whole, code: string) =>
      code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES.get(code) ?? whole),
    );
  }

  private items<T>(closer: string, readItem: () => T): T[] {
    const items: T[] = [];
    while (!this.accept(closer)) {
      items.push(readItem());
      if (this.accept(closer)) break;
      if (!this.accept(",")) this.fail(`"," or "${closer}"`);
    }
    return items;
  }

  private take(pattern: RegExp): RegExpExecArray | undefined {
    this.skipBlanks();
    const match = matchAt(pattern, this.text, this.position);
    this.position += match?.[0].length ?? 0;
    return match;
  }

  private accept(symbol: string): boolean {
    this.skipBlanks();
    if (this.text[this.position] !== symbol) return false;
    this.position += 1;
    return true;
  }

  private expect(symbol: string): void {
    if (!this.accept(symbol)) this.fail(`"${symbol}"`);
  }

  private skipBlanks(): void {
    while (matchAt(BLANK, this.text, this.position)) this.position = BLANK.lastIndex;
  }

  private fail(wanted: string): never {
    const place = this.position < this.text.length ? excerpt(this.text, this.position) : "the end of the text";
    throw new Unreadable(`a Python call cannot be read: expected ${wanted} at ${place}`);
  }
}

/** An integer that a double cannot hold stays text, as it does in JSON. */
function exactNumber(written: string): number | string {
  return /^-?\d+$/.test(written) && !Number.isSafeInteger(Number(written)) ? written : Number(written);
}
