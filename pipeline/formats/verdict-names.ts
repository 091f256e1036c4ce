import type { Warn } from "../records/errors.js";
import { METRICS } from "../records/metrics.js";
import { DIFFICULTIES } from "../records/plan.js";
import { TOPOLOGIES } from "../records/record.js";
import { CONDITIONS } from "../records/verdict.js";
import { plainName } from "./tables/table-row.js";
import type { Field } from "./verdict-columns.js";

const OUR_WORDS: Partial<Record<Field, readonly string[]>> = {
  condition: CONDITIONS,
  difficulty: DIFFICULTIES,
  topology: TOPOLOGIES,
  metric: METRICS,
};

/** Unifies the spellings of a name. A built-in name gets its standard spelling, and any other the first one seen. */
export class Spellings {
  private readonly first = new Map<string, string>();

  constructor(private readonly warn: Warn) {}

  of(field: Field, name: string): string {
    const ours = OUR_WORDS[field]?.find((word) => plainName(word) === plainName(name));
    if (ours) return ours;
    const key = `${field} ${name.normalize("NFKC").toLowerCase()}`;
    const first = this.first.get(key) ?? name;
    this.first.set(key, first);
    if (first !== name) this.warn(`The ${field} "${name}" is taken to be "${first}".`);
    return first;
  }
}
