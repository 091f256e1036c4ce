import { capitalized } from "../../../records/phrases.js";
import { pick, type Random } from "../../../stats/random.js";
import { restsOn, type Task } from "../workflow.js";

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
