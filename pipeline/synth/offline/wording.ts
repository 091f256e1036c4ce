import { capitalized, fillSlots } from "../../records/phrases.js";
import { pick, type Random } from "../../stats/random.js";
import { isBareSlot, type Kind, type Literal, type Output, slotsIn, withParts } from "../catalogue/catalogue.js";
import { type Feed, feedsOf, restsOn, type StatedValues, type Task } from "./workflow.js";

/** Sentences around a request, which takes the place of `{}`. */
export interface Frames {
  first: string[];
  /** For a task that needs the one before it. */
  next: string[];
  /** For one that does not. These must suggest no order, since either order is right. */
  also: string[];
}

/** A query, written sentence by sentence. */
export class Sentences {
  private readonly written: string[] = [];
  private readonly usedFrames = new Set<string>();
  private previous: Task | undefined;

  constructor(
    private readonly frames: Frames,
    private readonly random: Random,
  ) {}

  get isEmpty(): boolean {
    return this.written.length === 0;
  }

  /** Adds the request for a task, which is in the imperative. */
  request(task: Task, text: string): void {
    const { previous, frames } = this;
    this.add(previous ? frames[restsOn(task, previous) ? "next" : "also"] : frames.first, text);
    this.previous = task;
  }

  /** Adds any other sentence. The request after it starts afresh. */
  add(frames: string[], text: string): void {
    const unused = frames.filter((frame) => !this.usedFrames.has(frame));
    const frame = pick(unused.length > 0 ? unused : frames, this.random);
    const sentence = frame.replace("{}", () => text);
    this.usedFrames.add(frame);
    this.written.push(capitalized(sentence));
    this.previous = undefined;
  }

  toString(): string {
    return this.written.join(" ");
  }
}

export function joined(items: string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
}

/** Puts things into words as a query goes along: in full the first time, and as "that team" from then on. */
export class Mentions {
  private readonly known = new Set<Kind | Output>();

  constructor(
    private readonly values: StatedValues,
    private readonly say: (kind: Kind, value: Literal) => string,
  ) {}

  /** One of a task's templates, filled in. */
  fill(template: string, task: Task): string {
    return fillSlots(this.usedPart(template, task), (slot) => {
      const [parameter, input] = [...task.inputs].find(([{ name }]) => name === slot) ?? [];
      if (!parameter || !input) throw new Error(`${task.tool.name} has no input for {${slot}}`);
      return input === "stated" ? this.stated(parameter.kind) : this.fed(input);
    });
  }

  /** Describes a read's output. From then on it is known, unless the phrase never named it. */
  describe({ from, output }: Feed, phrase: string = output.phrase ?? ""): string {
    if (!isBareSlot(phrase)) this.known.add(output);
    return this.fill(phrase, from);
  }

  /** How many phrases would be nested in one another, if this were mentioned now. */
  depthOf(feed: Feed): number {
    if (this.isKnown(feed)) return 0;
    const own = isBareSlot(feed.output.phrase ?? "") ? 0 : 1;
    return own + Math.max(0, ...feedsOf(feed.from).map((inner) => this.depthOf(inner)));
  }

  /** The feed that a template names last, where a long phrase is easiest to follow. */
  lastFeed(template: string, task: Task): Feed | undefined {
    const slot = slotsIn(this.usedPart(template, task)).at(-1);
    const input = [...task.inputs].find(([{ name }]) => name === slot)?.[1];
    return input === "stated" ? undefined : input;
  }

  private usedPart(template: string, { inputs }: Task): string {
    return withParts(template, (slot) => [...inputs.keys()].some(({ name }) => name === slot));
  }

  /** A change is always asked for before its result is used. */
  private isKnown({ from, output }: Feed): boolean {
    return from.tool.changes !== undefined || this.known.has(output);
  }

  private fed(feed: Feed): string {
    return this.isKnown(feed) ? `that ${feed.output.noun}` : this.describe(feed);
  }

  private stated(kind: Kind): string {
    if (kind.noun && this.known.has(kind)) return `that ${kind.noun}`;
    this.known.add(kind);
    return this.say(kind, this.values.first.get(kind) as Literal);
  }
}

const DIGITS = new Intl.NumberFormat("en-US", { maximumFractionDigits: 6 });
const MONTHS = "January February March April May June July August September October November December".split(" ");
const UNITS = (
  "zero one two three four five six seven eight nine ten " +
  "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
).split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

/** A value as a medium query states it: in a person's words, but with nothing to decode. */
export function sayPlainly(kind: Kind, value: Literal): string {
  const [template = "{}"] = kind.say ?? [];
  return fill(template, plainly(kind, value));
}

/** A value as a hard query states it: paraphrased wherever that loses nothing. */
export function sayLoosely(kind: Kind, value: Literal, random: Random): string {
  const template = pick(kind.say ?? ["{}"], random);
  if (kind.choices) return fill(template, kind.choices[String(value)] ?? String(value));
  if (kind.date) {
    const { year, month, day } = dateParts(value);
    const forms = [`${month} ${ordinal(day)}, ${year}`, `the ${ordinal(day)} of ${month} ${year}`];
    return fill(template, pick(forms, random));
  }
  // Next to a symbol, as in "${}" or "{}%", only digits will do.
  const standsAlone = /(^| )\{\}( |$)/.test(template);
  return fill(template, (typeof value === "number" && standsAlone && inWords(value)) || plainly(kind, value));
}

function fill(template: string, text: string): string {
  return template.replace("{}", () => text);
}

function plainly({ choices, date }: Kind, value: Literal): string {
  if (typeof value === "boolean") return choices?.[String(value)] ?? String(value);
  if (typeof value === "number") return DIGITS.format(value);
  if (!date) return choices ? value.replaceAll("_", " ") : value;
  const { year, month, day } = dateParts(value);
  return `${day} ${month} ${year}`;
}

function dateParts(isoDate: Literal): { year: number; month: string; day: number } {
  const [year = 0, month = 1, day = 1] = String(isoDate).split("-").map(Number);
  return { year, month: MONTHS[month - 1] ?? "", day };
}

function ordinal(day: number): string {
  return `${day}${(day < 11 || day > 13 ? ["th", "st", "nd", "rd"][day % 10] : undefined) ?? "th"}`;
}

/** Only numbers that a person would spell out: those under a hundred, and round ones. */
function inWords(value: number): string | undefined {
  if (!Number.isInteger(value) || value < 0) return undefined;
  if (value < 20) return UNITS[value];
  if (value < 100) return TENS[Math.floor(value / 10) - 2] + (value % 10 ? `-${UNITS[value % 10]}` : "");
  if (value < 1000) return value % 100 === 0 ? `${UNITS[value / 100]} hundred` : undefined;
  return value < 100_000 && value % 1000 === 0 ? `${inWords(value / 1000)} thousand` : undefined;
}
