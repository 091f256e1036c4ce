import type { Warn } from "../records/errors.js";

/** Counts the places that one warning applies to, so that a thousand odd rows give one line. */
export class Tally {
  private readonly label: string;
  private readonly shown: number;
  private readonly examples: string[] = [];
  private count = 0;

  constructor(label: string, { shown = 3 }: { shown?: number } = {}) {
    this.label = label;
    this.shown = shown;
  }

  add(place: string): void {
    if (++this.count <= this.shown) this.examples.push(place);
  }

  report(warn: Warn): void {
    if (this.count === 0) return;
    warn(`${this.label}: ${this.count} (${this.examples.join(", ")}${this.count > this.shown ? ", ..." : ""}).`);
  }
}

/** The same warning, for places that are already gathered. */
export function reportTally(label: string, places: Iterable<string>, warn: Warn, options?: { shown?: number }): void {
  const tally = new Tally(label, options);
  for (const place of places) tally.add(place);
  tally.report(warn);
}
